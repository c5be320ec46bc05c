/**
 * Has Dawn clear workgroup memory with a loop of its own. Left to SwiftShader, that is most of the
 * time that a pass takes to compile.
 */
export const QUICK_COMPILING =
  'disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension';
