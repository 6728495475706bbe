find_package(OpenAL CONFIG REQUIRED)

tenon_layer(audio LAYERS base content LIBRARIES OpenAL::OpenAL ${CMAKE_DL_LIBS})
