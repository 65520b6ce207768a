// A rule costs context in every session, so a convention that an agent would follow untold stays in the document.
import type { Convention } from './model.ts';

/** By key, the value that a newcomer to the stack writes without being told. */
type Defaults = Record<string, RegExp>;

const SCRIPT: Defaults = {
  function_naming: /^camelCase$/,
  private_field_naming: /^camelCase$/,
  indent: /^2 spaces$/,
  semicolons: /^always$/,
  imports: /^(extensionless )?relative paths$/,
  module_system: /^ES modules$/,
  exports: /^named exports$/,
  component_style: /^(function components|standalone)$/,
  di_style: /^constructor injection$/,
  package_manager: /^npm$/,
  assertions: /^expect\(\)$/,
  // These come with the test framework, which has its own rule.
  mocking: /^(Vitest|Jest|Jasmine)/i,
  test_method_naming: /^plain statements$/,
};

const DEFAULTS: Record<string, Defaults> = {
  typescript: { ...SCRIPT, test_naming: /^\*\.test\.[jt]sx?$/ },
  angular: {
    ...SCRIPT,
    file_naming: /^kebab-case$/,
    selector_prefix: /^app-$/,
    change_detection: /^default$/,
    error_handling: /^RxJS catchError$/,
    quotes: /^single$/,
    test_naming: /^\*\.spec\.ts$/,
    test_location: /^beside the source$/,
    test_method_naming: /"should"/,
  },
  dotnet: {
    file_naming: /^PascalCase$/,
    function_naming: /^PascalCase$/,
    class_suffix: /^\*/,
    private_field_naming: /^_camelCase$/,
    indent: /^4 spaces$/,
    namespace_style: /^file-scoped$/,
    di_registration: /^explicit /,
    error_handling: /^exceptions$/,
    package_manager: /^NuGet PackageReference$/,
    test_projects: /^after the source project$/,
    test_location: /^tests\/ projects$/,
    test_naming: /^\*Tests\.cs$/,
    test_class_naming: /^<Target>Tests$/,
    assertions: /'s Assert/,
  },
  python: {
    file_naming: /^snake_case$/,
    function_naming: /^snake_case$/,
    indent: /^4 spaces$/,
    quotes: /^double$/,
    imports: /^absolute/,
    di_style: /^FastAPI Depends/,
    error_handling: /^(built-in exceptions|raised HTTPException)$/,
    package_manager: /^pip\b/,
    test_naming: /^test_\*\.py$/,
    test_location: /^tests\/$/,
    test_framework: /^pytest$/,
    assertions: /assert/,
    mocking: /^unittest\.mock$/,
  },
  go: {
    file_naming: /^snake_case$/,
    receiver_naming: /^a short abbreviation$/,
    indent: /^tabs$/,
    di_style: /^New\* /,
    error_handling: /^returned errors|%w$/,
    package_manager: /^Go modules/,
    test_naming: /^\*_test\.go$/,
    test_location: /^beside the source$/,
    test_method_naming: /^Test<Subject>$/,
    test_package: /^the package under test$/,
  },
  sql: {
    table_naming: /^snake_case$/,
    column_naming: /^snake_case$/,
    primary_key_naming: /^id$/,
    indent: /^[24] spaces$/,
    keyword_case: /^UPPERCASE$/,
    repeatable_ddl: /^a plain CREATE$/,
  },
  azure: {
    symbol_naming: /^camelCase$/,
    resource_naming: /^an interpolated string$/,
    indent: /^2 spaces$/,
    secure_parameters: /^@secure/,
  },
};

const FORMATTING = ['indent', 'quotes', 'semicolons'];
const FOLDERS = ['layout', 'top_level_folders'];

/** Why the agent need not be told of this convention, if so. */
export function whyObvious({ stack, key, value, declared, source }: Convention): string | undefined {
  if (source === 'model') return undefined;
  if (declared && FORMATTING.includes(key)) return `${declared.file} sets it`;
  if (FOLDERS.includes(key)) return 'the folders show it';
  return DEFAULTS[stack]?.[key]?.test(value) ? 'it is the usual way' : undefined;
}
