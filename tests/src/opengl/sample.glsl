// uvn's material under one white light and a perspective lens.

vec3 shine(vec3 color, vec3 normal, vec3 in_view) {
    normal = normalize(normal);
    float incidence = dot(normal, to_light);
    float cosine = max(dot(normal, normalize(to_light - normalize(in_view))), 0.0);
    float highlight = incidence > 0.0 ? pow(cosine, shininess) : 0.0;
    return color * (ambient + max(incidence, 0.0)) + specular * highlight;
}

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 vertex_color;
out vec3 in_view, normal, color;

void main() {
    gl_Position = to_clip * vec4(position, 1.0);
    in_view = (to_view * vec4(position, 1.0)).xyz;
    normal = mat3(to_view) * vertex_normal;
    color = COLORED == 1 ? base * vertex_color : base;
#ifdef GOURAUD
    color = shine(color, normal, in_view);
#endif
}
#endif

#ifdef FRAGMENT
in vec3 in_view, normal, color;
out vec4 pixel;

void main() {
#if defined(IDS)
    pixel = unpackUnorm4x8(uint(gl_PrimitiveID) + 1u);
#elif defined(PHONG)
    bool back = TWO_SIDED == 1 && !gl_FrontFacing;
    pixel = vec4(shine(COLORED == 1 ? color : base, back ? -normal : normal, in_view), 1.0);
#elif defined(UNLIT) || defined(GOURAUD)
    pixel = vec4(color, 1.0);
#else
#error this shading has no counterpart here
#endif
}
#endif
