// The bundler brings a scene file in as its text.
declare module "*.toml" {
  const text: string;
  export default text;
}
