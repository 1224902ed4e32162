// The playground imports the npm package's script, which is put beside it.
export * from "../bindings/js/src/web/index.js";
