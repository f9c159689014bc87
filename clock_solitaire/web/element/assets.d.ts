// The build puts the text of these files in the module.
declare module "*.css" {
  const text: string;
  export default text;
}
