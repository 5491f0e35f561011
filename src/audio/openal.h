#pragma once

// OpenAL Soft is loaded when sound is first wanted, and not linked. So a server never has it in memory, and the program
// still starts on a system that lacks it.

#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

namespace fieldstone::audio {

/// The address of one of the library's functions; null if the library or the function is missing.
[[nodiscard]] void* find_in_openal(const char* name);

/// The functions that the mixer calls. Making this throws `Error` if one is missing.
struct OpenAl {
    /// Converts to a pointer to the function of a name.
    class Function {
    public:
        explicit Function(const char* name);

        template <typename Signature>
        operator Signature*() const {
            return reinterpret_cast<Signature*>(address_);
        }

    private:
        void* address_;
    };

    LPALCOPENDEVICE open_device = Function("alcOpenDevice");
    LPALCLOOPBACKOPENDEVICESOFT open_loopback_device = Function("alcLoopbackOpenDeviceSOFT");
    LPALCRENDERSAMPLESSOFT render_samples = Function("alcRenderSamplesSOFT");
    LPALCCLOSEDEVICE close_device = Function("alcCloseDevice");
    LPALCCREATECONTEXT create_context = Function("alcCreateContext");
    LPALCMAKECONTEXTCURRENT make_context_current = Function("alcMakeContextCurrent");
    LPALCDESTROYCONTEXT destroy_context = Function("alcDestroyContext");

    LPALGETERROR get_error = Function("alGetError");
    LPALDISTANCEMODEL distance_model = Function("alDistanceModel");
    LPALLISTENERF listener_f = Function("alListenerf");
    LPALLISTENERFV listener_fv = Function("alListenerfv");
    LPALGENBUFFERS gen_buffers = Function("alGenBuffers");
    LPALBUFFERDATA buffer_data = Function("alBufferData");
    LPALGENFILTERS gen_filters = Function("alGenFilters");
    LPALFILTERI filter_i = Function("alFilteri");
    LPALFILTERF filter_f = Function("alFilterf");
    LPALGENSOURCES gen_sources = Function("alGenSources");
    LPALSOURCEI source_i = Function("alSourcei");
    LPALSOURCEF source_f = Function("alSourcef");
    LPALSOURCEFV source_fv = Function("alSourcefv");
    LPALGETSOURCEI get_source_i = Function("alGetSourcei");
    LPALSOURCEPLAY source_play = Function("alSourcePlay");
    LPALSOURCEPAUSE source_pause = Function("alSourcePause");
};

}  // namespace fieldstone::audio
