/* Fills the screen with a colour for each direction key.
 *
 * gifcast sends one line for each tick, such as "12 up", and this program answers each
 * with a frame. Standard output is for frames alone. To look at a value, use
 * fprintf(stderr, ...).
 */

#include <stdio.h>
#include <string.h>

enum { WIDTH = 32, HEIGHT = 32 };

/* Red, green and blue, each from 0 to 3. */
typedef struct {
    int red, green, blue;
} Color;

/* The colour after a key. Other keys leave it as it is. */
static Color press(Color color, const char *key) {
    if (strcmp(key, "up") == 0) return (Color){3, 0, 0};
    if (strcmp(key, "left") == 0) return (Color){0, 3, 0};
    if (strcmp(key, "down") == 0) return (Color){0, 0, 3};
    if (strcmp(key, "right") == 0) return (Color){3, 3, 0};
    return color;
}

/* Prints a frame: a header, then the pixels, row by row from the top left. */
static void draw(Color color) {
    printf("P3 %d %d 3\n", WIDTH, HEIGHT);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            /* Try a colour that depends on x and y. */
            printf("%d %d %d\n", color.red, color.green, color.blue);
        }
    }
    /* Without this, the frame would wait in a buffer, and gifcast would wait for it. */
    fflush(stdout);
}

int main(void) {
    Color color = {1, 1, 1};
    char line[4096];

    draw(color);
    while (fgets(line, sizeof line, stdin) != NULL) {
        /* The first word is the tick's number, and the others are keys. */
        strtok(line, " \n");
        /* With NULL, strtok gives the next word of the same line. */
        const char *key = strtok(NULL, " \n");
        while (key != NULL) {
            color = press(color, key);
            key = strtok(NULL, " \n");
        }
        draw(color);
    }
    return 0;
}
