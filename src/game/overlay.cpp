#include "game/overlay.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "base/logging.h"
#include "fieldstone/renderer.h"
#include "game/keys.h"

namespace fieldstone::game {
namespace {

/// Whether an event does something other than type a character.
bool is_command(const Event& event) {
    if (event.kind != Event::Kind::key) {
        return event.kind == Event::Kind::button;
    }
    const bool is_shift = event.code == GLFW_KEY_LEFT_SHIFT || event.code == GLFW_KEY_RIGHT_SHIFT;
    return !is_shift && (!is_character_key(event.code) || ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper);
}

/// The largest scale at which the menus fit a window. It goes in steps, since each new scale renders the fonts again.
float largest_scale(const Window& window) {
    constexpr glm::vec2 needed(600, 400);
    const glm::vec2 times = glm::vec2(window.framebuffer_size()) / window.pixel_density() / needed;
    return std::max(0.5f, std::floor(4 * std::min(times.x, times.y)) / 4);
}

}  // namespace

Overlay::Overlay(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), /*install_callbacks=*/false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Overlay::~Overlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Overlay::handle(const Event& event) {
    const bool is_input = event.kind == Event::Kind::key || event.kind == Event::Kind::button;
    const bool is_unwanted =
        attention_ == Attention::none && (event.kind == Event::Kind::character || (is_input && event.is_down));

    // To ImGui, Esc would undo all that was typed in a field, and Tab would move on from it.
    const bool is_escape = event.is_key_press() && event.code == GLFW_KEY_ESCAPE;
    const bool is_tab = event.is_key_press() && event.code == GLFW_KEY_TAB && attention_ != Attention::all;
    if (!is_unwanted && !is_escape && !is_tab) {
        waiting_.push_back(event);
    }
}

Claims Overlay::claims() const {
    const bool is_listening = attention_ != Attention::none;
    return {.mouse = is_listening && ImGui::GetIO().WantCaptureMouse,
            .typing = is_listening && ImGui::GetIO().WantTextInput,
            .dragging = is_listening && ImGui::IsAnyItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)};
}

void Overlay::begin(Attention attention, double ui_scale) {
    const float scale = std::min(window_.interface_scale() * static_cast<float>(ui_scale), largest_scale(window_));
    if (const float density = window_.pixel_density(); scale != scale_ || density != density_) {
        scale_ = scale;
        density_ = density;
        fonts_ = apply_theme(scale, density);
        ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again, with the new fonts
    }
    attention_ = attention;
    ImGui::GetIO().ConfigFlags = attention == Attention::none
                                     ? ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange
                                 : attention == Attention::all ? ImGuiConfigFlags_NavEnableKeyboard
                                                               : ImGuiConfigFlags_None;
    feed_events();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Overlay::end() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

/// ImGui 1.86 looks at the keys once a frame, so it would miss a quick tap in a slow frame, and mix up the order of
/// characters and Backspace. Here each command gets a frame to itself.
void Overlay::feed_events() {
    for (bool has_typed = false; !waiting_.empty();) {
        const Event event = waiting_.front();
        const bool ends_frame = is_command(event);
        if (ends_frame && has_typed) {
            return;
        }
        waiting_.pop_front();
        feed(event);
        if (ends_frame) {
            return;
        }
        has_typed |= event.kind == Event::Kind::character;
    }
}

void Overlay::feed(const Event& event) {
    GLFWwindow* const window = window_.handle();
    const int action = event.is_down ? GLFW_PRESS : GLFW_RELEASE;
    switch (event.kind) {
        case Event::Kind::key:
            return ImGui_ImplGlfw_KeyCallback(window, event.code, glfwGetKeyScancode(event.code), action, 0);
        case Event::Kind::character: return ImGui_ImplGlfw_CharCallback(window, event.code);
        case Event::Kind::button: return ImGui_ImplGlfw_MouseButtonCallback(window, event.code, action, 0);
        case Event::Kind::scroll: return ImGui_ImplGlfw_ScrollCallback(window, event.vector.x, event.vector.y);
        case Event::Kind::hover: return ImGui_ImplGlfw_CursorEnterCallback(window, event.is_down ? 1 : 0);
        case Event::Kind::focus: return ImGui_ImplGlfw_WindowFocusCallback(window, event.is_down ? 1 : 0);
        default: return;  // it polls the cursor, and repeats keys by itself
    }
}

ImTextureID Overlay::icon(Block block) {
    const auto [entry, is_new] = icons_.try_emplace(block);
    if (is_new) {
        upload_picture(entry->second, block_icon(block, 80));
    }
    return id_of(entry->second);
}

void Overlay::log_place(std::string_view name) {
    if (!log_enabled(LogLevel::debug) || !ImGui::IsItemVisible() || ImGui::IsWindowAppearing()) {
        return;
    }
    const glm::ivec2 centre((ImGui::GetItemRectMin().x + ImGui::GetItemRectMax().x) / 2,
                            (ImGui::GetItemRectMin().y + ImGui::GetItemRectMax().y) / 2);
    if (std::exchange(logged_places_[std::string(name)], centre) != centre) {
        log(LogLevel::debug, "control '{}' is at {} {}", name, centre.x, centre.y);
    }
}

void upload_picture(const render::Texture& texture, const Image& image) {
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

ImTextureID id_of(const render::Texture& texture) {
    // A pointer in older versions of ImGui and an integer in newer ones; only this cast suits both.
    return ImTextureID(std::uintptr_t{texture.name()});  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace fieldstone::game
