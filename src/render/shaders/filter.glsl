// The output of a shader that tints what is behind it, and adds light of its own. That takes two draws: one that
// multiplies, and then one with ADDING. WebGL has no blending that could do both at once.

out vec4 colour;

void write_filter(vec3 kept, vec3 added) {
#ifdef ADDING
    colour = vec4(added, 1);
#else
    colour = vec4(kept, 1);
#endif
}
