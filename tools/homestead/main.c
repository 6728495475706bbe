#include "art.h"

#include "base/file.h"

#include <png.h>
#include <stdlib.h>
#include <unistd.h>

static void give_up(const char *name)
{
    perror(name);
    exit(EXIT_FAILURE);
}

void save(const char *name, tn_text *bytes)
{
    if (bytes->failed || !tn_write_file(name, bytes->bytes, bytes->length))
        give_up(name);
    tn_text_free(bytes);
}

void save_png(const char *name, int side, unsigned format, const void *pixels)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = side, .height = side, .format = format};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(size);
    if (!bytes || !png_image_write_to_memory(&image, bytes, &size, 0, pixels, 0, NULL) ||
        !tn_write_file(name, bytes, size))
        give_up(name);
    free(bytes);
}

void add_number(tn_text *bytes, uint32_t number, int size)
{
    for (int i = 0; i < size; i++)
        tn_text_add_char(bytes, (char)(number >> 8 * i));
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fputs("usage: homestead-art FOLDER\n", stderr);
        return 2;
    }
    if (chdir(arguments[1]) != 0)
        give_up(arguments[1]);
    write_models();
    write_farmer();
    write_animals();
    write_props();
    write_textures();
    write_land();
    write_sounds();
    return 0;
}
