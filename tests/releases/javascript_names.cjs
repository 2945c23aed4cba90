// Usage: node javascript_names.cjs TYPESCRIPT PACKAGE [LIST...]
// Prints the values and types that the built package exports, with their members, one a line. Given older such
// lists, it prints instead the lines of those which are gone, and fails if there are any. TYPESCRIPT and PACKAGE
// are the folders of those two packages.

const { readFileSync } = require("node:fs");
const { resolve } = require("node:path");

const [typescript, jostle, ...lists] = process.argv.slice(2);
const ts = require(resolve(typescript));
const index = resolve(jostle, "dist/index.d.ts");
const program = ts.createProgram([index], { strict: true, module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();

/** Whether Jostle declares the member, and a user may name it. */
function isPublic({ name, declarations: [declaration] = [] }) {
  if (!declaration || /^(#|__)/.test(name)) return false;
  const isHidden = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
  return !isHidden && !program.isSourceFileDefaultLibrary(declaration.getSourceFile());
}

/** The words that a type allows, or its members. */
function* contents(type) {
  for (const part of type.isUnion() ? type.types : [type]) {
    if (part.isStringLiteral()) yield `word ${part.value}`;
    else
      yield* part
        .getProperties()
        .filter(isPublic)
        .map((member) => `member ${member.name}`);
  }
}

function* names() {
  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(index)))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    if (symbol.flags & ts.SymbolFlags.Value) {
      yield `value ${exported.name}`;
      for (const line of contents(checker.getTypeOfSymbol(symbol))) yield `value ${exported.name} ${line}`;
    }
    if (symbol.flags & ts.SymbolFlags.Type) {
      yield `type ${exported.name}`;
      for (const line of contents(checker.getDeclaredTypeOfSymbol(symbol))) yield `type ${exported.name} ${line}`;
    }
  }
}

const present = new Set(names());
if (lists.length === 0) console.log([...present].sort().join("\n"));
for (const list of lists) {
  const gone = readFileSync(list, "utf8")
    .trimEnd()
    .split("\n")
    .filter((line) => !present.has(line));
  if (gone.length === 0) continue;
  console.error(`These names of ${list} are gone:\n${gone.join("\n")}`);
  process.exitCode = 1;
}
