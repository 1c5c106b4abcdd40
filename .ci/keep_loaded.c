/* Linked into the sanitized programs. What a Vulkan driver keeps in its own variables would look
 * leaked once the loader had unloaded it, so nothing is unloaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
