/* The example exercise, written from its handout alone: in grey, and without the plumbing. */

#include <stdio.h>
#include <string.h>

enum { WIDTH = 16, HEIGHT = 12 };

int main(void) {
    int painted[HEIGHT][WIDTH] = {{0}};
    int x = 8, y = 6, pointer_x = x, pointer_y = y;
    char line[4098];
    for (;;) {
        printf("P2 %d %d 2\n", WIDTH, HEIGHT);
        for (int row = 0; row < HEIGHT; row++) {
            for (int column = 0; column < WIDTH; column++) {
                printf("%d\n", column == x && row == y ? 2 : painted[row][column]);
            }
        }
        fflush(stdout);

        if (fgets(line, sizeof line, stdin) == NULL) return 0;
        for (const char *word = strtok(line, " \n"); word != NULL; word = strtok(NULL, " \n")) {
            if (strcmp(word, "left") == 0 && x > 0) x--;
            if (strcmp(word, "right") == 0 && x < WIDTH - 1) x++;
            if (strcmp(word, "up") == 0 && y > 0) y--;
            if (strcmp(word, "down") == 0 && y < HEIGHT - 1) y++;
            if (strcmp(word, "space") == 0) painted[y][x] = !painted[y][x];
            sscanf(word, "@%d,%d", &pointer_x, &pointer_y);
            if (strcmp(word, "mouse1") == 0) {
                x = pointer_x;
                y = pointer_y;
            }
        }
    }
}
