// The bundler gives each of these kinds of file as its text.

declare module "*.sh" {
  const text: string;
  export default text;
}

declare module "*.html" {
  export { default } from "*.sh";
}

declare module "*.css" {
  export { default } from "*.sh";
}

declare module "*.cjs?text" {
  export { default } from "*.sh";
}
