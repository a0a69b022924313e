// Run by the build: a JSON list of TeX on standard input becomes a list of HTML.
const katex = require("katex");
const formulas = JSON.parse(require("fs").readFileSync(0, "utf-8"));
console.log(JSON.stringify(formulas.map((tex) => katex.renderToString(tex, { strict: false }))));
