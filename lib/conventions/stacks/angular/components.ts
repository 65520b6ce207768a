import type { Node } from 'web-tree-sitter';
import { blank, mask } from '../../../language/mask.ts';
import type { Outline, Probe, Sighting, SourceFile } from '../../model.ts';
import { byCues, byNode, childrenOf, fieldText } from '../../sight.ts';

/** From this release on, a component that does not say otherwise is standalone. */
const STANDALONE_BY_DEFAULT = 19;

const CONTROL_FLOW = { '@if/@for': /@(if|for|switch)\s*\(/, '*ngIf/*ngFor': /\*ng(If|For|SwitchCase)\b/ };

export const componentStyle: Probe = {
  key: 'component_style',
  title: 'Components',
  section: 'Code Style',
  rule: (value) =>
    value === 'standalone' ? 'Make Angular components standalone.' : 'Declare Angular components in an NgModule.',
  inSource: (file, outline) =>
    decorators(file, 'Component').flatMap((component) => {
      const [flag, imports] = [option(component, 'standalone'), option(component, 'imports')];
      const isStandalone = flag
        ? fieldText(flag, 'value') === 'true'
        : Boolean(imports) || isStandaloneByDefault(outline);
      return byNode(
        file,
        [flag ?? imports ?? component],
        () => isStandalone !== undefined && (isStandalone ? 'standalone' : 'NgModule'),
      );
    }),
};

export const changeDetection: Probe = {
  key: 'change_detection',
  title: 'Change detection',
  section: 'Code Style',
  rule: (value) =>
    value === 'default'
      ? 'Leave Angular change detection at its default.'
      : `Give Angular components ${value} change detection.`,
  inSource: (file) =>
    decorators(file, 'Component').flatMap((component) => {
      const strategy = option(component, 'changeDetection');
      const name = strategy && /\.(OnPush|Eager)$/.exec(fieldText(strategy, 'value'))?.[1];
      return byNode(file, [strategy ?? component], () => name ?? 'default');
    }),
};

export const controlFlow: Probe = {
  key: 'control_flow',
  title: 'Template control flow',
  section: 'Code Style',
  rule: (value) => `Use ${value} in Angular templates.`,
  inSource: (file) => (file.path.endsWith('.html') ? byCues(file, CONTROL_FLOW) : inlineControlFlow(file)),
};

export const inputStyle: Probe = {
  key: 'input_style',
  title: 'Inputs and outputs',
  section: 'Code Style',
  rule: (value) => `Declare Angular inputs and outputs with ${value}.`,
  inSource: (file) =>
    byCues(file, {
      'input() and output()': /=\s*(input(\.required)?|output)\s*[<(]/,
      '@Input() and @Output()': /@(Input|Output)\(/,
    }),
};

export function decorators(file: SourceFile, name: string): Node[] {
  return file.nodes('decorator').filter(({ firstNamedChild: call }) => call && fieldText(call, 'function') === name);
}

/** The `name: value` pair in a decorator's options. */
export function option(decorator: Node, name: string): Node | undefined {
  const options = decorator.firstNamedChild?.childForFieldName('arguments');
  return childrenOf(childrenOf(options, 'object')[0], 'pair').find((pair) => fieldText(pair, 'key') === name);
}

function isStandaloneByDefault({ manifests }: Outline): boolean | undefined {
  const major = manifests.map(({ text }) => /"@angular\/core"\s*:\s*"[\^~>=]*(\d+)/.exec(text)?.[1]).find(Boolean);
  return major === undefined ? undefined : Number(major) >= STANDALONE_BY_DEFAULT;
}

function inlineControlFlow(file: SourceFile): Sighting[] {
  return decorators(file, 'Component').flatMap((component) => {
    const template = option(component, 'template')?.childForFieldName('value');
    if (!template) return [];
    return byCues(
      { ...file, code: blank(file.text.slice(0, template.startIndex)) + mask(template.text, 'html') },
      CONTROL_FLOW,
    );
  });
}
