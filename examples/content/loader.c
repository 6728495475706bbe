// A kind of asset of a game's own: a maze, drawn in a text file.

#include <tenon/content.h>

#include <string.h>

typedef struct Maze {
    size_t width, height;
    char cells[];
} Maze;

static const void *load_maze(tn_load *load)
{
    size_t width = strcspn((const char *)load->file.bytes, "\n");
    if (width == 0 || load->file.size % (width + 1) != 0)
        return tn_load_fail(load, "a maze is a rectangle of characters");
    Maze *maze = tn_load_alloc(load, sizeof *maze + load->file.size);
    if (maze) {
        *maze = (Maze){width, load->file.size / (width + 1)};
        memcpy(maze->cells, load->file.bytes, load->file.size);
    }
    return maze;
}

int main(void)
{
    tn_diagnostics *diagnostics = tn_diagnostics_create(NULL);
    tn_content *content =
        tn_content_create(&(tn_content_def){.folder = ".", .diagnostics = diagnostics});

    tn_content_add_loader(content, &(tn_loader){.kind = "maze", .load = load_maze});
    tn_loaded asset = tn_content_load(content, "maze", "first.maze");
    const Maze *maze = tn_content_get(content, asset, "maze");
    if (maze)
        printf("The maze is %zu by %zu.\n", maze->width, maze->height);

    tn_content_unload(content, asset);
    if (!tn_content_get(content, asset, "maze"))
        puts("Unloaded, its handle gives nothing.");

    tn_diagnostics_print(diagnostics, stderr);
    tn_content_destroy(content);
    tn_diagnostics_destroy(diagnostics);
    return 0;
}
