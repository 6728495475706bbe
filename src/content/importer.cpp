#include "content/importer.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <exception>

namespace
{

class GameFiles final : public Assimp::IOSystem
{
public:
    explicit GameFiles(const tn_import *import) : import_(import)
    {
    }

    bool Exists(const char *name) const override
    {
        return import_->exists(import_->context, name);
    }

    char getOsSeparator() const override
    {
        return '/';
    }

    Assimp::IOStream *Open(const char *name, const char *mode) override
    {
        size_t size = 0;
        const void *bytes = mode[0] == 'r' ? import_->open(import_->context, name, &size) : nullptr;
        return bytes ? new Assimp::MemoryIOStream(static_cast<const uint8_t *>(bytes), size)
                     : nullptr;
    }

    void Close(Assimp::IOStream *stream) override
    {
        delete stream;
    }

private:
    const tn_import *import_;
};

} // namespace

void tn_import_run(const tn_import *import)
{
    try {
        Assimp::Importer importer;
        importer.SetIOHandler(new GameFiles(import));
        // Otherwise a file with no meshes gets a made-up one that shows its bones.
        importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
        if (const aiScene *scene = importer.ReadFile(import->name, import->steps))
            import->loaded(import->context, scene);
        else
            import->failed(import->context, importer.GetErrorString());
    } catch (const std::exception &error) {
        import->failed(import->context, error.what());
    }
}
