/** What the bundler makes of imports that are not scripts. */
declare module "*.css";

declare module "*.svg" {
  const markup: string;
  export default markup;
}

declare module "*.woff2" {
  const relativeUrl: string;
  export default relativeUrl;
}
