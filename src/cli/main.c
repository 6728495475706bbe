#include <tenon/engine.h>

int main(int argc, char **argv)
{
    return tn_main(argc, argv, NULL);
}
