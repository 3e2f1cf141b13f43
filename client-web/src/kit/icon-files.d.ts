// The build makes this name stand for the folder of icons in lucide-preact, which has no types for them.
declare module "lucide-icon/*" {
  const icon: import("lucide-preact").LucideIcon;
  export default icon;
}
