// Rays through what is seen from a still's eye. See render/still/surroundings.h.

#ifdef STILL
uniform sampler2D surroundings;  // light, and in alpha the range in units of `range_unit`

layout(std140) uniform Surroundings {
    mat4 to_wide_view;
    vec3 lens_offset;  // from the eye of the surroundings to that of this frame
    float face_side;   // in texels; 0 if there is no cube
    vec2 wide_size;    // in texels; 0 if there is no wide view
    float texel_width;  // of the finest view: an angle, or with PARALLEL a length
    float sample_dither;  // from 0 to 1; added to a pattern of the pixels, it makes the pattern vanish from the mean
};

const float range_unit = 8.0;
const float tile_margin = 18.0;  // as in render/still/tiles.h

// The width of a texel of the surroundings at a point.
float footprint_at(vec3 position) {
#ifdef PARALLEL
    return texel_width;
#else
    return texel_width * length(position);
#endif
}

// The texel of the cube that lies in a direction.
vec2 cube_place(vec3 ray) {
    vec3 size = abs(ray);
    vec2 across;
    int face;
    if (size.y >= max(size.x, size.z)) {
        across = vec2(ray.x / size.y, ray.z / ray.y);
        face = ray.y > 0.0 ? 4 : 5;
    } else if (size.x >= size.z) {
        across = vec2(ray.z / ray.x, ray.y / size.x);
        face = ray.x > 0.0 ? 1 : 3;
    } else {
        across = vec2(-ray.x / ray.z, ray.y / size.z);
        face = ray.z > 0.0 ? 2 : 0;
    }
    return vec2(face % 3, face / 3) * face_side + clamp((0.5 + 0.5 * across) * face_side, 0.5, face_side - 0.5);
}

// The texel that shows a point, which is relative to the eye of the surroundings. It is negative if there is none.
vec2 surroundings_place(vec3 point) {
    vec4 clip = to_wide_view * vec4(point, 1);
    if (wide_size.x > 0.0 && max(abs(clip.x), abs(clip.y)) < clip.w) {
        return clamp((0.5 + 0.5 * clip.xy / clip.w) * wide_size, vec2(0.5), wide_size - 0.5) + vec2(0, 2.0 * face_side);
    }
    return face_side > 0.0 ? cube_place(point) : vec2(-1);
}

vec3 surroundings_light(vec2 place) {
    return textureLod(surroundings, place / vec2(textureSize(surroundings, 0)), 0.0).rgb;
}

// How far a point lies behind what is seen in its direction.
float depth_behind(vec3 point) {
    vec2 place = surroundings_place(point);
    return place.x < 0.0 ? -1.0 : range_to(point) - range_unit * texelFetch(surroundings, ivec2(place), 0).a;
}

struct Hit {
    bool is_found;
    vec3 surface;  // relative to the eye of this frame
    vec3 light;
};

// Follows a ray in steps that grow from a distance of `first` to `last`, and then closes in on where it went behind
// something. It passes behind whatever is more than `slack` steps nearer to the eye.
Hit trace_surroundings(vec3 origin, vec3 ray, float first, float last, int steps, int halvings, float slack) {
    origin += lens_offset;
    float growth = pow(last / first, 1.0 / float(steps - 1));
    float near = 0.0;
    float far = first;
    float behind = -1.0;
    int taken = 0;
    for (; taken < steps; ++taken) {
        behind = depth_behind(origin + far * ray);
        if (behind > 0.0 && behind < 0.3 + slack * (far - near)) {
            break;
        }
        near = far;
        far *= growth;
    }
    if (taken == steps) {
        return Hit(false, vec3(0), vec3(0));
    }
    float thickness = 0.3 + slack * (far - near);
    for (int halving = 0; halving < halvings; ++halving) {
        float middle = 0.5 * (near + far);
        float depth = depth_behind(origin + middle * ray);
        bool is_inside = depth > 0.0 && depth < thickness;
        near = is_inside ? near : middle;
        far = is_inside ? middle : far;
        behind = is_inside ? depth : behind;
    }
    vec3 point = origin + far * ray;
    bool is_on_surface = behind < 1.0 + 0.6 * far + 8.0 * footprint_at(point);
    return Hit(is_on_surface, point - behind * ray_to(point) - lens_offset, surroundings_light(surroundings_place(point)));
}

// How far the bed moves in a tile's view, from 0 to 1, when ripples move it by some blocks. It stays within the tile's
// margin, so that tiles meet.
vec2 bend_in_tile(vec2 blocks, vec3 position) {
    // A perspective's shear is the part of its row that lies along the line of sight.
    vec3 up = transpose(to_clip)[1].xyz;
    vec3 ahead = transpose(to_clip)[3].xyz;
    float pixels_per_block = length(up - dot(up, ahead) * ahead) / pixel_size.y;
#ifndef PARALLEL
    pixels_per_block /= 4.0 + length(position);
#endif
    return 0.5 * pixel_size * clamp(blocks * pixels_per_block, -tile_margin, tile_margin);
}

// What water mirrors along a ray. Alpha is 0 where that is the sky.
vec4 mirrored_surroundings(vec3 position, vec3 ray) {
    float lift = footprint_at(position);
    Hit hit = trace_surroundings(position + vec3(0, lift, 0), ray, 0.3 + 2.0 * lift, view_distance, REFLECTION_STEPS, 6, 1.3);
    return vec4(hit.light, hit.is_found && length(hit.surface) < view_distance ? 1 : 0);
}
#else
const float sample_dither = 0.0;
#endif
