#include "game/overlay.h"

#include <algorithm>
#include <cmath>

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include "fieldstone/renderer.h"

namespace fieldstone::game {

Overlay::Overlay(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange | ImGuiConfigFlags_NavEnableKeyboard;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), /*install_callbacks=*/true);  // they call the window's own in turn
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Overlay::~Overlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Overlay::begin(bool is_interactive) {
    // The built-in font is a pixel font, which is crisp only at whole multiples.
    if (const float scale = std::max(1.0f, std::round(window_.interface_scale())); scale != scale_) {
        rescale(scale);
    }
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = is_interactive ? flags & ~ImGuiConfigFlags_NoMouse : flags | ImGuiConfigFlags_NoMouse;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Overlay::end() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

ImTextureID Overlay::icon(Block block) {
    const auto [entry, is_new] = icons_.try_emplace(block);
    if (is_new) {
        const Image image = block_icon(block, 80);
        glBindTexture(GL_TEXTURE_2D, entry->second.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.size.x, image.size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    // A pointer in older versions of ImGui and an integer in newer ones; only this cast suits both.
    return ImTextureID(std::uintptr_t{entry->second.name()});  // NOLINT(performance-no-int-to-ptr)
}

void Overlay::rescale(float scale) {
    scale_ = scale;
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {18, 16};
    style.ItemSpacing = {14, 7};
    style.WindowRounding = 8;
    style.FrameRounding = 4;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.07f, 0.08f, 0.09f, 0.9f};
    style.Colors[ImGuiCol_TextDisabled] = {0.66f, 0.7f, 0.72f, 1};
    style.Colors[ImGuiCol_Button] = {0.24f, 0.38f, 0.22f, 1};
    style.Colors[ImGuiCol_ButtonHovered] = {0.33f, 0.53f, 0.27f, 1};
    style.Colors[ImGuiCol_ButtonActive] = {0.4f, 0.62f, 0.32f, 1};
    style.ScaleAllSizes(scale);

    ImFontConfig font;
    font.SizePixels = 13 * scale;
    font.OversampleH = 1;
    font.PixelSnapH = true;
    ImGui::GetIO().Fonts->Clear();
    ImGui::GetIO().Fonts->AddFontDefault(&font);
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again, with the new font
}

}  // namespace fieldstone::game
