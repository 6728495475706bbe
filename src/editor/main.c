#include <tenon/editor.h>

int main(int argc, char **argv)
{
    return tn_editor_main(argc, argv, NULL);
}
