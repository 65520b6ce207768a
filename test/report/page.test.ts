import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { writeReport } from '../../lib/commands/report.ts';
import { sandbox } from '../support/sandbox.ts';
import { CHROMIUM, launchChromium } from './browser.ts';
import { sampleRules, storeRules } from './sample.ts';

// CI must not pass for want of a browser.
describe.skipIf(!CHROMIUM && !process.env.CI)('the report in Chromium', () => {
  let browser;
  let twenty;

  function reportOn(rules, options) {
    const box = sandbox();
    storeRules(box, rules);
    return writeReport(box.context(), options).file;
  }

  /** `faults` gathers script errors, policy violations and every request but the page's own. */
  async function open(file, options) {
    const page = await browser.newPage({ offline: true, ...options });
    const url = pathToFileURL(file).href;
    const faults = [];
    page.on('pageerror', ({ message }) => faults.push(message));
    page.on('console', (message) => faults.push(message.text()));
    page.on('request', (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    const texts = (selector) => page.locator(selector).allTextContents();
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    return { page, faults, texts, overflow, listed: () => texts('.list > :not([hidden]) .text') };
  }

  beforeAll(async () => {
    browser = await launchChromium();
    twenty = reportOn(sampleRules(20, Date.now()));
  });
  afterAll(() => browser?.close());

  it('tells a user without rules how to get one', async () => {
    const { texts, faults } = await open(reportOn([]));
    expect(await texts('h1')).toEqual(['Nothing learned here yet.']);
    expect(await texts('.command')).toContain('instincts backfill');
    expect(faults).toEqual([]);
  });

  it('answers the five questions for 20 rules, and loads nothing', async () => {
    const { texts, faults } = await open(twenty);
    expect((await texts('.tiles b')).slice(0, 3)).toEqual(['15', '27', '4']);
    expect((await texts('#stopped li'))[0]).toMatch(/Use pnpm instead of npm.*31 sessions.*9 stops/);
    expect((await texts('#repeated li'))[0]).toMatch(/Keep summaries.*2 days ago.*5 times/);
    expect(await texts('#moved li')).toContainEqual(expect.stringMatching(/snapshot tests.*0\.75 → 0\.3/));
    expect(await texts('#review li')).toContainEqual(expect.stringMatching(/Squash commits.*instincts confirm INS-/));
    expect(faults).toEqual([]);
  });

  it("searches, filters, and opens a rule's evidence from a card", async () => {
    const { page, listed } = await open(twenty);
    await page.getByRole('searchbox').fill('NEVER  máin');
    expect(await listed()).toEqual(['Never push to main']);
    await page.locator('#repeated a').first().click();
    const evidence = page.locator('details[open] .evidence li');
    expect([await evidence.count(), await evidence.first().isVisible()]).toEqual([5, true]);
    await page.locator('.categories a', { hasText: 'testing' }).click();
    expect(await listed()).toHaveLength(2);
    await page.getByRole('button', { name: 'Archived' }).click();
    expect(await page.getByRole('status').textContent()).toBe('No rule matches.');
  });

  it('follows the system into the dark, can be switched, and fits a phone', async () => {
    const { page, overflow } = await open(twenty, { colorScheme: 'dark', viewport: { width: 340, height: 700 } });
    const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
    expect(await red()).toBeLessThan(40);
    await page.locator('#theme').click();
    expect(await red()).toBeGreaterThan(220);
    expect(await overflow()).toBe(0);
  });

  it('pages 2,000 rules and searches all of them', async () => {
    const { page, listed, faults } = await open(reportOn(sampleRules(2000, Date.now())));
    expect(await page.getByRole('status').textContent()).toBe('Showing 25 of 2,000');
    await page.locator('#more').click();
    expect(await listed()).toHaveLength(100);
    await page.getByRole('searchbox').fill('yarn package99');
    expect([await listed(), faults]).toEqual([['Use yarn for scripts in package99'], []]);
  });

  it('shows markup as text wherever a rule file can put it', async () => {
    const markup = `"'></title></script><img src=x onerror=alert(1)><b>${'W'.repeat(300)}`;
    const [rule] = sampleRules(1, Date.now());
    const evidence = [{ ...rule.evidence[0], summary: markup, kind: markup, at: markup }];
    const fields = { id: markup, category: markup, evidence, body: `Avoid ${markup}\n\n**Why:** ${markup}\n` };
    const { page, listed, texts, faults, overflow } = await open(reportOn([{ ...rule, ...fields }]), {
      viewport: { width: 390, height: 700 },
    });
    await page.locator('summary').click();
    expect(await listed()).toEqual([`Avoid ${markup}`]);
    expect((await texts('.evidence span'))[0]).toContain(markup);
    expect([await page.locator('img').count(), await page.locator('script').count(), faults]).toEqual([0, 1, []]);
    expect(await overflow()).toBe(0);
  });
});

describe('the report command', () => {
  it('writes into the store by default, and covers other projects with --all', async () => {
    const box = sandbox();
    const other = sandbox({ home: box.home, name: 'other' });
    await other.cli(['add', 'Prefer named exports']);
    expect(writeReport(box.context())).toEqual({ file: join(box.store, 'reports/app.html'), rules: 0, active: 0 });
    expect(box.read((await box.json(['report', '--all'])).file)).toContain('Prefer named exports');
    expect(box.git('status', '--porcelain')).toBe('');
  });

  it('replaces an earlier report, but no other file', () => {
    const box = sandbox({ files: { 'index.html': '<p>Mine' } });
    writeReport(box.context(), { file: 'rules.html' });
    expect(writeReport(box.context(), { file: 'rules.html' }).file).toBe(join(box.cwd, 'rules.html'));
    expect(() => writeReport(box.context(), { file: 'index.html' })).toThrow('is not a report');
  });
});
