import "./platform.js";

export * from "../common.js";
export { FlipCell } from "./element.js";
