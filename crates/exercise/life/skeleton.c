/* Life. README.md explains the three tasks; fill in the functions that are marked. */

enum { WIDTH = 32, HEIGHT = 24 };

/* The row comes first, so the cell (x, y) is cells[y][x]. True is alive. */
typedef struct {
    bool cells[HEIGHT][WIDTH];
} Grid;

const Color DEAD = {0, 0, 0};
const Color ALIVE = {1, 3, 1};

/* The colours for 0 to 8 neighbours, and for a count that can't be right. */
const Color SCALE[9] = {
    {0, 0, 1}, {0, 1, 3}, {0, 3, 3}, {0, 3, 0}, {3, 3, 0},
    {3, 2, 0}, {3, 0, 0}, {2, 0, 1}, {3, 3, 3},
};
const Color IMPOSSIBLE = {3, 0, 3};

bool is_alive(const Grid *grid, int x, int y);

/* Your tasks start here. */

/* How many of the eight cells around (x, y) are alive? */
int count_neighbours(const Grid *grid, int x, int y) {
    /* Task 1: ask is_alive about each of them. */
    return 0;
}

/* Is a cell alive in the next generation? */
bool will_live(bool alive, int neighbours) {
    /* Task 2: the rule. */
    return alive;
}

/* Lets all cells follow the rule at the same moment. */
void next_generation(Grid *grid) {
    /* Task 2: fill a second Grid by asking will_live about each cell, and then copy it. */
}

/* Is the cell (x, y) alive? It may lie one step beyond an edge. */
bool is_alive(const Grid *grid, int x, int y) {
    /* Task 3: so far, all is dead out there. */
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return false;
    return grid->cells[y][x];
}

/* The rest is finished. To look at a value, use fprintf(stderr, ...). */

typedef struct {
    Grid grid;
    bool is_running, shows_counts;
    /* Where the pointer is. */
    int x, y;
} Game;

/* A grid in which about so many of a hundred cells are alive. */
Grid soup(int percent) {
    Grid grid;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            grid.cells[y][x] = rand() % 100 < percent;
        }
    }
    return grid;
}

Color color_of_count(int count) {
    return count >= 0 && count <= 8 ? SCALE[count] : IMPOSSIBLE;
}

Picture draw(const Game *game) {
    Picture picture = blank_picture(WIDTH, HEIGHT + 1, DEAD);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (game->shows_counts) {
                paint(picture, x, y, color_of_count(count_neighbours(&game->grid, x, y)));
            } else if (game->grid.cells[y][x]) {
                paint(picture, x, y, ALIVE);
            }
        }
    }
    paint_box(picture, 0, HEIGHT, WIDTH, 1, (Color){1, 1, 1});
    if (game->shows_counts) {
        for (int count = 0; count <= 8; count++) {
            paint(picture, count, HEIGHT, SCALE[count]);
        }
    }
    return picture;
}

void obey(Game *game, const char *key) {
    if (key[0] == '@') {
        sscanf(key, "@%d,%d", &game->x, &game->y);
    } else if (strcmp(key, "mouse1") == 0 && game->y < HEIGHT) {
        game->grid.cells[game->y][game->x] = !game->grid.cells[game->y][game->x];
        game->is_running = false;
    } else if (strcmp(key, "c") == 0) {
        game->grid = soup(0);
        game->is_running = false;
    } else if (strcmp(key, "n") == 0) {
        next_generation(&game->grid);
        game->is_running = false;
    } else if (strcmp(key, "r") == 0) {
        game->grid = soup(30);
    } else if (strcmp(key, "h") == 0) {
        game->shows_counts = !game->shows_counts;
    } else if (strcmp(key, "space") == 0) {
        game->is_running = !game->is_running;
    }
}

void play(void) {
    Game game = {.grid = soup(30), .is_running = true};
    while (true) {
        Keys keys = show_and_wait(draw(&game));
        for (int i = 0; i < keys.count; i++) {
            obey(&game, keys.words[i]);
        }
        if (game.is_running) next_generation(&game.grid);
    }
}
