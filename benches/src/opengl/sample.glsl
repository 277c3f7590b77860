// uvn's material under one white light and a perspective lens.

vec4 shine(vec4 color, vec3 normal, vec3 in_view) {
    normal = normalize(normal);
    float incidence = dot(normal, to_light);
    float cosine = max(dot(normal, normalize(to_light - normalize(in_view))), 0.0);
    float highlight = incidence > 0.0 ? pow(cosine, shininess) : 0.0;
    return vec4(color.rgb * (ambient + max(incidence, 0.0)) + specular.rgb * highlight, color.a);
}

#ifdef VERTEX
layout(location = 0) uniform mat4 to_clip_and_view[2];
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 vertex_color;
layout(location = 3) in vec2 vertex_uv;
out vec3 in_view, normal;
out vec4 color;
out vec2 uv;
out float height;

void main() {
    gl_Position = to_clip_and_view[0] * vec4(position, 1.0);
    in_view = (to_clip_and_view[1] * vec4(position, 1.0)).xyz;
    normal = mat3(to_clip_and_view[1]) * vertex_normal;
    color = COLORED == 1 ? base * vertex_color : base;
    uv = vertex_uv;
    height = position.y;
#ifdef GOURAUD
    color = shine(color, normal, in_view);
#endif
#if SIZED
    gl_PointSize = point_size;
#endif
}
#endif

#ifdef FRAGMENT
uniform sampler2D image;
in vec3 in_view, normal;
in vec4 color;
in vec2 uv;
in float height;
out vec4 pixel;

void main() {
    vec4 texel = TEXTURED == 1 ? texture(image, uv) : vec4(1.0);
#if defined(IDS)
    pixel = unpackUnorm4x8(uint(gl_PrimitiveID) + 1u);
#elif defined(STRIPED)
    vec3 unit = normalize(normal);
    float light = ambient + clamp(dot(unit, to_light), 0.0, 1.0);
    float stripe = abs(fract(height * 4.0) * 2.0 - 1.0);
    pixel = vec4(light * vec3(stripe, 0.5, 1.0 - stripe) + (1.0 - unit.z) * (1.0 - unit.z) * 0.5, 1.0);
#elif defined(PHONG)
    bool back = TWO_SIDED == 1 && !gl_FrontFacing;
    pixel = shine((COLORED == 1 ? color : base) * texel, back ? -normal : normal, in_view);
#elif defined(UNLIT) || defined(GOURAUD)
    pixel = color * texel;
#else
#error this shading has no counterpart here
#endif
}
#endif
