/* Snake. README.md explains the four tasks; fill in the functions that are marked. */

enum { SIZE = 32, CELLS = SIZE * SIZE };

/* A direction is what one step adds to a position. */
typedef struct {
    int x, y;
} Position, Direction;

/* The head is body[0]. */
typedef struct {
    Position body[CELLS + 1];
    int length;
} Snake;

const Color BACKGROUND = {0, 0, 1};
const Color SNAKE = {0, 3, 1};
const Color FOOD = {3, 0, 0};

bool same(Position a, Position b) {
    return a.x == b.x && a.y == b.y;
}

/* Your tasks start here. */

/* Lists all positions of the board: row by row from the top, each row from the left. */
void field_positions(Position positions[CELLS]) {
    for (int i = 0; i < CELLS; i++) {
        /* Task 1: so far, this is the top left corner over and over. */
        positions[i] = (Position){0, 0};
    }
}

/* The colour of one position. */
Color colorize(Position position, const Snake *snake, Position food) {
    /* Task 1: the snake and the food need their colours. */
    return BACKGROUND;
}

/* Moves the snake by one step. */
void move_snake(Snake *snake, Direction direction, Position food) {
    /* Task 2: add a new head, and drop the tail unless the snake eats. */
}

/* Where a snake that heads in `direction` goes when the player wants `action`. */
Direction validate_action(Direction direction, Direction action) {
    /* Task 2: a snake can't reverse. */
    return action;
}

/* Where the food is after the snake has moved. */
Position move_food(const Snake *snake, Position food) {
    /* Task 3: rand() % SIZE gives a random number from 0 to SIZE - 1. */
    return food;
}

/* Has the snake, after its move, left the board or bitten itself? */
bool check_game_over(const Snake *snake) {
    /* Task 4 */
    return false;
}

/* The rest is finished. To look at a value, use fprintf(stderr, ...). */

typedef struct {
    Snake snake;
    Direction direction;
    Position food;
} Game;

const Game NEW_GAME = {
    .snake = {.body = {{15, 15}, {14, 15}}, .length = 2},
    .direction = {1, 0},
    .food = {24, 8},
};

void draw(const Game *game) {
    Position positions[CELLS];
    field_positions(positions);
    Picture picture = blank_picture(SIZE, SIZE, BACKGROUND);
    for (int i = 0; i < CELLS; i++) {
        picture.pixels[i] = colorize(positions[i], &game->snake, game->food);
    }
    show_picture(picture);
}

const Direction NOWHERE = {0, 0};

/* The last direction key of a tick, or NOWHERE if there is none. */
Direction read_action(Keys keys) {
    Direction action = NOWHERE;
    for (int i = 0; i < keys.count; i++) {
        const char *key = keys.words[i];
        if (strcmp(key, "up") == 0) action = (Direction){0, -1};
        if (strcmp(key, "left") == 0) action = (Direction){-1, 0};
        if (strcmp(key, "down") == 0) action = (Direction){0, 1};
        if (strcmp(key, "right") == 0) action = (Direction){1, 0};
    }
    return action;
}

void play(void) {
    Game game = NEW_GAME;
    draw(&game);
    Keys keys;
    while (next_tick(&keys)) {
        Direction action = read_action(keys);
        if (!same(action, NOWHERE)) {
            game.direction = validate_action(game.direction, action);
        }
        move_snake(&game.snake, game.direction, game.food);
        game.food = move_food(&game.snake, game.food);
        if (check_game_over(&game.snake)) {
            game = NEW_GAME;
        }
        draw(&game);
    }
}
