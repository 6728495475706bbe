// The pointer and the keys.
#include "editor/gui.hpp"

#include <cstring>

using namespace tn::gui;

namespace
{

ImGuiKey key_named(const char *name)
{
    for (int key = ImGuiKey_NamedKey_BEGIN; key < ImGuiKey_NamedKey_END; key++)
        if (std::strcmp(ImGui::GetKeyName(static_cast<ImGuiKey>(key)), name) == 0)
            return static_cast<ImGuiKey>(key);
    return ImGuiKey_None;
}

} // namespace

tn_vec2 tn_gui_pointer(void)
{
    return {ImGui::GetMousePos().x, ImGui::GetMousePos().y};
}

bool tn_gui_is_pressing(void)
{
    return ImGui::IsAnyMouseDown();
}

bool tn_gui_chord(const char *keys)
{
    const char *plus = std::strrchr(keys, '+');
    ImGuiKey key = key_named(plus ? plus + 1 : keys);
    int modifiers = (std::strstr(keys, "Ctrl+") ? ImGuiMod_Ctrl : 0) |
                    (std::strstr(keys, "Shift+") ? ImGuiMod_Shift : 0) |
                    (std::strstr(keys, "Alt+") ? ImGuiMod_Alt : 0);
    return key != ImGuiKey_None && !tn_gui_has_popup() && state().pressed_with[key] == modifiers &&
           ImGui::IsKeyPressed(key, false);
}

bool tn_gui_shortcut(const char *keys)
{
    return !tn_gui_is_typing() && tn_gui_chord(keys);
}

bool tn_gui_has_popup(void)
{
    return !GImGui->OpenPopupStack.empty();
}

bool tn_gui_finish_typing(void)
{
    bool is_typing = ImGui::GetInputTextState(GImGui->ActiveId) != nullptr;
    if (is_typing)
        ImGui::ClearActiveID();
    return is_typing;
}

bool tn_gui_key_down(const char *key)
{
    ImGuiKey found = key_named(key);
    return found != ImGuiKey_None && !tn_gui_is_typing() && ImGui::IsKeyDown(found);
}

bool tn_gui_escape(void)
{
    return ImGui::GetKeyData(ImGuiKey_Escape)->DownDuration == 0;
}

bool tn_gui_ctrl(void)
{
    return ImGui::GetIO().KeyCtrl;
}

bool tn_gui_shift(void)
{
    return ImGui::GetIO().KeyShift;
}

bool tn_gui_is_typing(void)
{
    return ImGui::GetIO().WantTextInput;
}
