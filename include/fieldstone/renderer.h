#pragma once

// Drawing a world with OpenGL 3.3 or later. Use all of this from the thread on which the context is current.

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat4x4.hpp>

#include "fieldstone/image.h"
#include "fieldstone/moment.h"
#include "fieldstone/region.h"
#include "fieldstone/world.h"

namespace fieldstone {

namespace render {
struct ModelBuffers;
class WorldRenderer;
}  // namespace render

struct Camera {
    glm::dvec3 eye{};
    Look look;
    double field_of_view = 70;  ///< from top to bottom, in degrees
    double roll = 0;            ///< in degrees; positive tilts the top of the camera to the right
};

/// A little cube that shows a patch of a block's texture.
struct Particle {
    glm::dvec3 position{};  ///< of its centre
    float size = 0.1f;
    Block block;
    Light light;
    std::uint32_t variety = 0;  ///< chooses the patch
};

/// A blocky person, as tall as a `Player`.
struct Figure {
    glm::dvec3 feet{};
    Look look;         ///< the body follows the yaw, and the head the pitch
    double swing = 0;  ///< of the limbs, in degrees; positive puts the left leg forward
    std::uint32_t colour =
        0xe6e6e6;  ///< of the shirt and the cap, as 0xrrggbb; the value chooses the skin and hair too
    Light light;
};

/// How a model's texture is sampled between the centres of its texels.
enum class TextureFilter : std::uint8_t {
    nearest,  ///< square texels, as blocks have
    linear,
};

/// A game's own triangles, uploaded once to the current OpenGL context, which must outlive them. Any `Renderer` of that
/// context can draw them, as `ModelInstance`s. Copies share the upload.
class ModelMesh {
public:
    /// `indices` has three for each triangle. Both sides of a triangle are drawn, and a vertex whose normal is zero is
    /// shaded flat. The vertices' colours multiply the texture, which repeats, and has holes where its alpha is below
    /// 128; without a texture they stand alone. A `MeshPart` has all three arguments, which are not needed afterwards.
    ///
    /// It changes OpenGL's bindings, and reads and clears its errors. Throws `Error` if there is no whole triangle, an
    /// index has no vertex, a number is not finite, or the model or its texture is too large for the device.
    ModelMesh(std::span<const MeshVertex> vertices, std::span<const std::uint32_t> indices, const Image& texture = {},
              TextureFilter filter = TextureFilter::nearest);

    /// For the engine's own layers; the type is not part of the public interface.
    [[nodiscard]] const render::ModelBuffers* buffers() const { return buffers_.get(); }

private:
    std::shared_ptr<const render::ModelBuffers> buffers_;
};

/// A model in one frame. It is depth-tested, lit, hazed and shadowed as blocks are, and shows through water and glass.
struct ModelInstance {
    const ModelMesh* model = nullptr;  ///< must live until `Renderer::draw` returns
    glm::dvec3 position{};             ///< of the model's origin in the world

    /// From the model's coordinates to blocks relative to `position`. It may turn, scale, mirror, shear and move the
    /// model; its last row is ignored.
    glm::mat4 transform{1};

    Light light;                    ///< on the whole model; `World::light_at` gives that of its surroundings
    std::uint32_t tint = 0xffffff;  ///< multiplies the model's colours, as 0xrrggbb
    bool casts_shadow = true;       ///< on the qualities that have shadow maps
    float opacity = 0.75f;          ///< from 0 to 1, for one of `Frame::ghost_models`; other models are opaque
};

/// What to draw.
struct Frame {
    Camera camera;
    glm::ivec2 size{};                 ///< in pixels
    std::optional<BlockPos> outlined;  ///< a block to draw a wireframe around, which follows its shape
    std::optional<Box> selected;       ///< a box to tint, with edges that show through the terrain
    Moment moment;
    std::span<const Particle> particles;
    bool times_passes = false;  ///< fills in `FrameStats::passes`; timing slows a software renderer down
    std::span<const Figure> figures;
    std::span<const ModelInstance> models;
    std::span<const PlacedBlock>
        ghosts;  ///< blocks to show pale and see-through, such as those that a click would place

    /// Models to draw see-through over the finished picture, and faint where the world hides them. Only the nearest of
    /// all their surfaces shows. They are shaded by their faces alone, and take no light, haze or shadow.
    std::span<const ModelInstance> ghost_models;

    double exposure = 0;  ///< in stops: each doubles the light before it is turned into colours
};

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

struct FrameStats {
    std::size_t chunks_drawn = 0;
    std::size_t quads_drawn = 0;  ///< with `Culling::compute`, partly the count of a frame shortly before
    std::size_t draw_calls = 0;
    std::size_t mesh_bytes = 0;    ///< of all uploaded meshes
    std::vector<PassTime> passes;  ///< in their order; on a GPU, the times of a frame shortly before

    /// The calling thread's processor time for uploading, choosing and culling, without the driver's for drawing.
    double own_milliseconds = 0;

    std::size_t indirect_draws = 0;  ///< commands that the device reads from a buffer, empty commands too
    std::size_t shadow_quads = 0;  ///< the part of `quads_drawn` that went into shadow maps, which are kept until stale

    /// The times that the calling thread waited for the device, to read from it or to upload to it. The waits that keep
    /// a software renderer from falling behind are not counted.
    std::size_t blocking_reads = 0;

    std::size_t models_drawn = 0;  ///< instances that were in view; their triangles are not among `quads_drawn`
};

enum class Quality : std::uint8_t {
    fast,      ///< straight to the screen, with rough shadows of terrain alone, and no anti-aliasing
    balanced,  ///< with shadow maps, anti-aliasing, bloom, and scenery mirrored in water
    high,      ///< the effects of `balanced`, finer and further
};

/// The qualities' names, in the order of `Quality`.
inline constexpr std::array<std::string_view, 3> quality_names{"fast", "balanced", "high"};

/// The quality with a name in any letter case. Throws `Error`, with a suggestion, for other names.
[[nodiscard]] Quality quality_named(std::string_view name);

/// How what is hidden behind other terrain is found and left out. The picture is the same.
enum class Culling : std::uint8_t {
    automatic,  ///< `compute` on a graphics card, and otherwise `processor`
    none,
    processor,  ///< reads the depth back
    compute,    ///< in a compute shader; `processor` without OpenGL 4.5
};

struct RendererOptions {
    bool force_gl33 = false;         ///< use only OpenGL 3.3 even where OpenGL 4.5 is available
    bool cull_caves = true;          ///< leave out chunks that no line of sight reaches; the picture is the same
    std::optional<Quality> quality;  ///< by default `fast` on a software renderer, and otherwise `balanced`
    Culling culling = Culling::automatic;

    /// The memory for blocks and meshes, in MiB; 0 for what suits the quality. A view that needs more gets less detail,
    /// and then less distance, as `WorldStats` tells. The world's `full_view` is never cut.
    int memory_budget = 0;
};

/// How a renderer draws, and on what.
struct DrawingPath {
    std::string name;                 ///< "OpenGL 4.5" or "OpenGL 3.3"
    std::string device;               ///< "llvmpipe"
    std::string driver;               ///< the driver's version, in its own words
    Culling culling = Culling::none;  ///< never `automatic`
};

/// Draws one world into the current OpenGL context. The world and the context must outlive the renderer, and a world
/// has one renderer at a time.
class Renderer {
public:
    /// Throws `Error` if the context is older than OpenGL 3.3, or the world has a `Renderer` or a `MeshStream` already.
    /// This and `draw` do so too if custom blocks have brought more textures than the driver holds, which is at least
    /// 256 and usually 2,048.
    explicit Renderer(World& world, const RendererOptions& options = {});
    ~Renderer();

    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Uploads the world's edits and a bounded amount of its new meshes, then draws into the bound framebuffer,
    /// which needs a depth buffer and, for `Quality::fast`, one sample a pixel. It changes the viewport, bindings, and
    /// depth, blend, scissor and culling state. If the device runs out of memory, the detail or the quality is lowered,
    /// with a warning in the log; it throws `Error` if not even `fast` fits. To find that out, it reads and clears
    /// OpenGL's errors. It also throws `Error` for a `ModelInstance` with no model or a number that is not finite.
    FrameStats draw(const Frame& frame);

    /// Updates the world around `focus` and uploads until it is complete. The call waits for the workers.
    /// The detail is that of the last frame drawn, or else that of a frame of 1280x720.
    void load_all(glm::dvec3 focus);

    /// Loads everything around a frame's eye, with the detail that the frame needs.
    void load_all(const Frame& frame);

    /// The quality takes effect with the next frame; more detail follows as it is made. `std::nullopt` chooses the
    /// default.
    void set_quality(std::optional<Quality> quality);
    [[nodiscard]] Quality quality() const;

    [[nodiscard]] DrawingPath path() const;

    /// The path in use and the device: "OpenGL 4.5 on llvmpipe".
    [[nodiscard]] std::string description() const;

    /// For the engine's own layers; the type is not part of the public interface.
    [[nodiscard]] render::WorldRenderer& world_renderer() { return *state_; }

private:
    std::unique_ptr<render::WorldRenderer> state_;
};

/// An OpenGL context and a framebuffer that need no window or display. They are current while this object lives.
class Offscreen {
public:
    static constexpr int largest_side = 16'384;

    /// `gpu` is "auto" for the fastest device, "discrete", "integrated", "software", or a PCI address such as
    /// "01:00.0". Only Linux offers the choice. Throws `Error`, with what to do, if there is no such device or no
    /// driver, or the size is too large for it.
    explicit Offscreen(glm::ivec2 size, std::string_view gpu = "auto");
    ~Offscreen();

    Offscreen(const Offscreen&) = delete;
    Offscreen& operator=(const Offscreen&) = delete;

private:
    struct Surface;
    std::unique_ptr<Surface> surface_;
};

/// Whether the current context draws on the processor rather than on a graphics card.
[[nodiscard]] bool is_software_rendering();

/// Waits until all that was drawn is finished.
void finish_drawing();

/// The pixels of the bound framebuffer.
[[nodiscard]] Image read_pixels(glm::ivec2 size);

/// A small picture of a block, on a transparent ground. The default state of a shape shows as it would be placed, such
/// as a whole door. It needs no OpenGL context, and any thread may call it. Throws `Error` for an unknown block.
[[nodiscard]] Image block_icon(Block block, int size);

}  // namespace fieldstone
