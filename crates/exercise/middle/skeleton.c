/* Hit The Middle. README.md explains the five tasks; fill in the procedures that are marked. */

enum { SIZE = 7, ROUNDS = 10, START = 10000 };

typedef enum { MIDDLE, DIAGONAL, EDGE, PLAIN } Kind;

/* A game that has no ending yet is PLAYING. */
typedef enum { PLAYING, JACKPOT, BROKE, TIME_UP } Ending;

typedef struct {
    int x, y;
    int balance;
} Jump;

typedef struct {
    int balance;
    int x, y;
    /* The jumps so far. The one that is being made is counted already. */
    int rounds;
    Ending ending;
    Jump jumps[ROUNDS];
} Game;

/* Standard output is for frames, so what you print goes to standard error. */
#undef printf
#undef putchar
#define printf(...) fprintf(stderr, __VA_ARGS__)
#define puts(text) fprintf(stderr, "%s\n", text)
#define putchar(character) fputc(character, stderr)

/* Your tasks start here. */

/* The kind of the field (x, y). */
Kind kind_of(int x, int y) {
    /* Task 1: so far, all fields are plain. */
    return PLAIN;
}

/* Puts the player on a random field. */
void throw_dice(Game *game) {
    /* Task 2: rand() % SIZE gives a random number from 0 to SIZE - 1. */
    game->x = 0;
    game->y = 0;
}

/* Changes the balance by what the player's field pays or costs. */
void pay(Game *game) {
    /* Task 3: kind_of(game->x, game->y) says where the player stands. */
}

/* Sets the ending if the game is over, and forgives any debt. */
void check_ending(Game *game) {
    /* Task 4 */
    game->ending = PLAYING;
}

/* Keeps the newest jump in game->jumps. */
void remember(Game *game) {
    /* Task 5: (Jump){1, 2, 500} makes a record. The first jump belongs at index 0. */
}

/* Prints x, y and the balance of each jump. */
void print_jumps(const Game *game) {
    /* Task 5: an ordinary printf is right. */
}

/* The rest is finished. To look at a value, print it. */

const Color BACKGROUND = {0, 0, 0};
const Color WHITE = {3, 3, 3};

/* In the order of Kind: gold, green, red and blue. */
const Color FIELD_COLORS[] = {{3, 2, 0}, {0, 2, 1}, {2, 0, 0}, {0, 0, 1}};

const char *const FONT[] = {
    "### .#. ### ### #.# ### ### ### ### ### ...",
    "#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ...",
    "#.# .#. ### ### ### ### ### ..# ### ### ###",
    "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...",
    "### ### ### ### ..# ### ### ..# ### ### ...",
};

Color ending_color(Ending ending) {
    if (ending == JACKPOT) return FIELD_COLORS[MIDDLE];
    if (ending == BROKE) return FIELD_COLORS[EDGE];
    if (ending == TIME_UP) return FIELD_COLORS[DIAGONAL];
    return WHITE;
}

void draw_balance(Picture picture, const Game *game) {
    char text[16];
    int length = snprintf(text, sizeof text, "%d", game->balance);
    for (int place = 0; place < length; place++) {
        int left = 13 - 2 * length + 4 * place;
        int start = 4 * (text[place] == '-' ? 10 : text[place] - '0');
        for (int y = 0; y < 5; y++) {
            for (int x = 0; x < 3; x++) {
                if (FONT[y][start + x] == '#') {
                    paint(picture, left + x, 9 + y, ending_color(game->ending));
                }
            }
        }
    }
}

Picture draw(const Game *game) {
    Picture picture = blank_picture(25, 15, BACKGROUND);
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            paint(picture, x, y, FIELD_COLORS[kind_of(x, y)]);
        }
    }
    if (game->rounds > 0) paint(picture, game->x, game->y, WHITE);
    for (int lamp = 0; lamp < ROUNDS; lamp++) {
        Color color = lamp < game->rounds ? WHITE : FIELD_COLORS[PLAIN];
        paint_box(picture, 10 + 3 * (lamp % 5), 1 + 3 * (lamp / 5), 2, 2, color);
    }
    draw_balance(picture, game);
    return picture;
}

bool is_over(const Game *game) {
    return game->ending != PLAYING || game->rounds >= ROUNDS;
}

void jump(Game *game) {
    game->rounds++;
    throw_dice(game);
    pay(game);
    check_ending(game);
    remember(game);
}

void press(Game *game, const char *key) {
    bool is_space = strcmp(key, "space") == 0;
    if (key[0] >= '0' && key[0] <= '9' && key[1] == '\0') {
        *game = (Game){.balance = 1000 * (key[0] - '0')};
    } else if (strcmp(key, "r") == 0 || (is_space && is_over(game))) {
        *game = (Game){.balance = START};
    } else if (is_space) {
        jump(game);
        if (is_over(game)) print_jumps(game);
    }
}

void play(void) {
    Game game = {.balance = START};
    while (true) {
        Keys keys = show_and_wait(draw(&game));
        for (int i = 0; i < keys.count; i++) {
            press(&game, keys.words[i]);
        }
    }
}

/* The code below prints the frames. */
#undef printf
#undef puts
#undef putchar
