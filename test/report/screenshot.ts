// Makes docs/report.png from the sample rules: npx tsx test/report/screenshot.ts
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeReport } from '../../lib/commands/report.ts';
import { sandbox } from '../support/sandbox.ts';
import { REPO, removeScratchDirs } from '../support/scratch.ts';
import { launchChromium } from './browser.ts';
import { sampleRules, storeRules } from './sample.ts';

const box = sandbox({ name: 'sample-project' });
storeRules(box, sampleRules(20, Date.now()));
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, deviceScaleFactor: 1.5 });
await page.goto(pathToFileURL(writeReport(box.context()).file).href);
const { y } = await page.locator('#rules').boundingBox();
await page.screenshot({
  path: join(REPO, 'docs/report.png'),
  fullPage: true,
  clip: { x: 0, y: 0, width: 1200, height: y },
});
await browser.close();
removeScratchDirs();
