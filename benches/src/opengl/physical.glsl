// uvn's physically based material under an environment, on spheres about the y axis.

#ifdef VERTEX
layout(location = 0) uniform mat4 to_clip_and_view[2];
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 3) in vec2 vertex_uv;
out vec3 in_view, normal, tangent;
out vec2 uv;

void main() {
    gl_Position = to_clip_and_view[0] * vec4(position, 1.0);
    in_view = (to_clip_and_view[1] * vec4(position, 1.0)).xyz;
    normal = mat3(to_clip_and_view[1]) * vertex_normal;
    tangent = mat3(to_clip_and_view[1]) * cross(vec3(0.0, 1.0, 0.0), vertex_normal);
    uv = vertex_uv * uv_scale;
}
#endif

#ifdef FRAGMENT
layout(location = 2) uniform vec2 factors;
layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D emissive_map;
layout(binding = 2) uniform sampler2D metal_roughness_map;
layout(binding = 3) uniform sampler2D normal_map;
layout(binding = 4) uniform sampler2D occlusion_map;
layout(binding = 5) uniform sampler2D split_sum;
layout(binding = 6) uniform samplerCube environment;
layout(binding = 7) uniform samplerCube irradiance;
in vec3 in_view, normal, tangent;
in vec2 uv;
out vec4 pixel;

vec3 albedo(vec3 f0, vec2 table, float grazing, float roughness) {
    vec3 single = (f0 + (max(vec3(1.0 - roughness), f0) - f0) * grazing) * table.x + table.y;
    return single / (1.0 - (f0 + (1.0 - f0) / 21.0) * (1.0 - table.x - table.y));
}

vec3 neutral(vec3 color) {
    float least = min(min(color.r, color.g), min(color.b, 0.08));
    color -= least - 6.25 * least * least;
    float peak = max(color.r, max(color.g, color.b));
    float new_peak = 1.0 - 0.0576 / (peak - 0.52);
    float saturation = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    return peak < 0.76 ? color : mix(vec3(new_peak), color * (new_peak / peak), saturation);
}

void main() {
    vec3 n = normalize(normal), v = -normalize(in_view), color = base.rgb;
    vec2 metal_roughness = factors;
#if MAPPED
    vec3 t = normalize(tangent);
    n = normalize(mat3(t, cross(n, t), n) * (texture(normal_map, uv).xyz - 0.5));
    color *= texture(color_map, uv).rgb;
    metal_roughness *= texture(metal_roughness_map, uv).bg;
#endif
    float metallic = metal_roughness.x, roughness = metal_roughness.y;
    float n_v = clamp(dot(n, v), 1e-4, 1.0), rest = 1.0 - n_v;
    float grazing = rest * rest * rest * rest * rest;
    vec2 table = textureLod(split_sum, (vec2(n_v, roughness) * 31.0 + 0.5) / 32.0, 0.0).xy;
    float dielectric = albedo(vec3(0.04), table, grazing, roughness).x;
    vec3 reflectance = mix(vec3(dielectric), albedo(color, table, grazing, roughness), metallic);
    vec3 light = color * textureLod(irradiance, n, 0.0).rgb * ((1.0 - dielectric) * (1.0 - metallic))
        + reflectance * textureLod(environment, reflect(-v, n), roughness * 4.0).rgb;
#if MAPPED
    light = light * texture(occlusion_map, uv).r + emissive * texture(emissive_map, uv).rgb;
#endif
    pixel = vec4(neutral(light), 1.0);
}
#endif
