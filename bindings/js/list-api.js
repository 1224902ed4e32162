// Prints the package's public API, one member to a line. `.ci/api.py` holds it against api.txt.

import ts from "typescript";

const ENTRIES = { flipcell: "node/index.ts", "flipcell/ink": "node/ink.ts", "flipcell/web": "web/index.ts" };
const SOURCE = `${import.meta.dirname}/src`;
const HIDDEN = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;
const IN_FULL = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseAliasDefinedOutsideCurrentScope;

const config = ts.getParsedCommandLineOfConfigFile(`${import.meta.dirname}/tsconfig.json`, {}, ts.sys);
const program = ts.createProgram(config.fileNames, config.options);
const checker = program.getTypeChecker();

/** Members that come from `Error` or `HTMLElement` are not ours to promise. */
function isPublic(member) {
  const declaration = member.declarations?.[0];
  if (!declaration?.getSourceFile().fileName.startsWith(SOURCE) || member.name.startsWith("#")) return false;
  const isInternal = member.getJsDocTags().some((tag) => tag.name === "internal");
  return !isInternal && !(ts.getCombinedModifierFlags(declaration) & HIDDEN);
}

function typeOf(symbol) {
  return checker.typeToString(checker.getTypeOfSymbol(symbol), undefined, IN_FULL);
}

function members(type, prefix) {
  const own = checker.getPropertiesOfType(type).filter(isPublic);
  const mark = (member) => (member.flags & ts.SymbolFlags.Optional ? "?" : "");
  return own.map((member) => `${prefix}${member.name}${mark(member)}: ${typeOf(member)}`);
}

function describe(name, symbol) {
  if (symbol.flags & ts.SymbolFlags.TypeAlias) return [`type ${name} = ${symbol.declarations[0].type.getText()}`];
  if (!(symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface))) return [`${name}: ${typeOf(symbol)}`];
  const ofInstances = members(checker.getDeclaredTypeOfSymbol(symbol), `${name}.`);
  return [name, ...ofInstances, ...members(checker.getTypeOfSymbol(symbol), `static ${name}.`)];
}

for (const [entry, file] of Object.entries(ENTRIES)) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(`${SOURCE}/${file}`));
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    for (const line of describe(exported.name, symbol)) console.log(`${entry}: ${line.replace(/\s+/g, " ")}`);
  }
}
