// The pages import the npm package's script, which is put beside them.
export * from "../bindings/js/src/web/index.js";
