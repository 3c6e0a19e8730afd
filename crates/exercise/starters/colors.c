/* Fills the screen with a colour for each direction key.
 *
 * To look at a value, use fprintf(stderr, ...).
 */

enum { WIDTH = 32, HEIGHT = 32 };

/* The colour after a key. Other keys leave it as it is. */
Color press(Color color, const char *key) {
    if (strcmp(key, "up") == 0) return (Color){3, 0, 0};
    if (strcmp(key, "left") == 0) return (Color){0, 3, 0};
    if (strcmp(key, "down") == 0) return (Color){0, 0, 3};
    if (strcmp(key, "right") == 0) return (Color){3, 3, 0};
    return color;
}

void draw(Color color) {
    Picture picture = blank_picture(WIDTH, HEIGHT, (Color){0, 0, 0});
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            /* Try a colour that depends on x and y. */
            paint(picture, x, y, color);
        }
    }
    show_picture(picture);
}

void play(void) {
    Color color = {1, 1, 1};
    draw(color);
    Keys keys;
    while (next_tick(&keys)) {
        for (int i = 0; i < keys.count; i++) {
            color = press(color, keys.words[i]);
        }
        draw(color);
    }
}
