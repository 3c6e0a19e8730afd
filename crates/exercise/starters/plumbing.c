#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Red, green and blue, each from 0 to 3. */
typedef struct {
    int red, green, blue;
} Color;

/* The pixels go row by row from the top, each row from the left. */
typedef struct {
    int width, height;
    Color *pixels;
} Picture;

/* The keys of one tick, in their order: words such as "up", or "-up" when it is let go. */
typedef struct {
    int count;
    const char *const *words;
} Keys;

/* These are at the end of the file. */
Picture blank_picture(int width, int height, Color background);
void paint(Picture picture, int x, int y, Color color);
void paint_box(Picture picture, int x, int y, int width, int height, Color color);
void show_picture(Picture picture);
bool next_tick(Keys *keys);
Keys show_and_wait(Picture picture);

/* {program} */

/* From here on, the program talks to gifcast, which sends a line for each tick, such as
 * "12 up", and gets a frame for each. Standard output is for frames alone.
 */

/* There is one picture at a time: this takes over the memory of the one before. */
Picture blank_picture(int width, int height, Color background) {
    static Color *pixels = NULL;
    free(pixels);
    pixels = malloc(sizeof(Color) * width * height);
    if (pixels == NULL) abort();
    for (int i = 0; i < width * height; i++) {
        pixels[i] = background;
    }
    return (Picture){width, height, pixels};
}

/* Colours one pixel, if it lies within the picture. */
void paint(Picture picture, int x, int y, Color color) {
    if (x >= 0 && x < picture.width && y >= 0 && y < picture.height) {
        Color *row = picture.pixels + y * picture.width;
        row[x] = color;
    }
}

/* Colours a rectangle whose top left pixel is (x, y). */
void paint_box(Picture picture, int x, int y, int width, int height, Color color) {
    for (int row = y; row < y + height; row++) {
        for (int column = x; column < x + width; column++) {
            paint(picture, column, row, color);
        }
    }
}

/* Prints a frame: a header, then the pixels. */
void show_picture(Picture picture) {
    printf("P3 %d %d 3\n", picture.width, picture.height);
    for (int i = 0; i < picture.width * picture.height; i++) {
        Color color = picture.pixels[i];
        printf("%d %d %d\n", color.red, color.green, color.blue);
    }
    /* Without this, the frame would wait in a buffer, and gifcast for the frame. */
    fflush(stdout);
}

/* Waits for a tick, and fills in its keys, which last until the next one.
 * Gives false once the input has ended.
 */
bool next_tick(Keys *keys) {
    static char line[4098];
    static const char *words[sizeof line / 2];
    if (fgets(line, sizeof line, stdin) == NULL) return false;

    /* The first word is the tick's number. With NULL, strtok gives the next word. */
    strtok(line, " \r\n");
    int count = 0;
    for (const char *word = strtok(NULL, " \r\n"); word != NULL; word = strtok(NULL, " \r\n")) {
        words[count] = word;
        count++;
    }
    *keys = (Keys){count, words};
    return true;
}

/* Shows a frame, and gives the next tick's keys. Without one, the program ends. */
Keys show_and_wait(Picture picture) {
    show_picture(picture);
    Keys keys;
    if (!next_tick(&keys)) exit(0);
    return keys;
}

int main(void) {
    /* The same seed gives the same random numbers, so that a game can be replayed. */
    const char *seed = getenv("GIFCAST_SEED");
    srand(seed != NULL ? (unsigned)strtoull(seed, NULL, 10) : 0);
    play();
    return 0;
}
