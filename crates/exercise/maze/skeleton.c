/* A maze. README.md explains the four tasks; fill in the functions that are marked. */

enum { WIDTH = 12, HEIGHT = 9 };

/* A direction is what one step adds to a cell. */
typedef struct {
    int x, y;
} Cell, Direction;

const Direction DIRECTIONS[4] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
const Cell START = {5, 4};

/* Each cell is a block, and so is each wall between two cells. */
enum { COLUMNS = 2 * WIDTH + 1, ROWS = 2 * HEIGHT + 1 };
typedef enum { ROCK, TRAIL, FLOOR, MOLE } Block;
const Color COLORS[] = {{0, 0, 1}, {3, 1, 0}, {2, 2, 2}, {3, 3, 0}};

/* At first, it is solid rock. */
typedef struct {
    Block blocks[ROWS][COLUMNS];
} Maze;

/* These are below your tasks. */
bool is_touched(const Maze *maze, Cell cell);
void enter(Maze *maze, Cell cell);
void leave(Maze *maze, Cell cell);
void break_wall(Maze *maze, Cell here, Cell there);
void show(const Maze *maze, Cell mole);

/* Your tasks start here. */

/* Lists the cells beside `here` that lie within the maze and were never entered.
 * Gives their number.
 */
int untouched_neighbours(const Maze *maze, Cell here, Cell cells[4]) {
    /* Task 1: try each of the DIRECTIONS. */
    return 0;
}

/* Digs out all that can be reached from `here`. */
void dig(Maze *maze, Cell here) {
    enter(maze, here);
    show(maze, here);
    /* Task 1: break the wall to an untouched neighbour, and dig there. */
    /* Task 2: when that call returns, show that the mole is here again. */
    /* Task 3: go on until no untouched neighbour is left. */
    /* Task 4: rand() % count gives a random number from 0 to count - 1. */
    leave(maze, here);
}

/* The rest is finished. To look at a value, use fprintf(stderr, ...). */

bool has_block(int column, int row) {
    return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
}

Block block_at(const Maze *maze, int column, int row) {
    return has_block(column, row) ? maze->blocks[row][column] : ROCK;
}

void set_block(Maze *maze, int column, int row, Block block) {
    if (has_block(column, row)) maze->blocks[row][column] = block;
}

/* Has the mole ever entered this cell? */
bool is_touched(const Maze *maze, Cell cell) {
    return block_at(maze, 2 * cell.x + 1, 2 * cell.y + 1) != ROCK;
}

void enter(Maze *maze, Cell cell) {
    set_block(maze, 2 * cell.x + 1, 2 * cell.y + 1, TRAIL);
}

/* The passage that led to the cell is left too. */
void leave(Maze *maze, Cell cell) {
    int column = 2 * cell.x + 1;
    int row = 2 * cell.y + 1;
    set_block(maze, column, row, FLOOR);
    for (int i = 0; i < 4; i++) {
        Direction step = DIRECTIONS[i];
        if (block_at(maze, column + step.x, row + step.y) == TRAIL) {
            set_block(maze, column + step.x, row + step.y, FLOOR);
        }
    }
}

void break_wall(Maze *maze, Cell here, Cell there) {
    set_block(maze, here.x + there.x + 1, here.y + there.y + 1, TRAIL);
}

Picture draw(const Maze *maze, Cell mole) {
    Picture picture = blank_picture(COLUMNS, ROWS, COLORS[ROCK]);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            paint(picture, column, row, COLORS[maze->blocks[row][column]]);
        }
    }
    paint(picture, 2 * mole.x + 1, 2 * mole.y + 1, COLORS[MOLE]);
    return picture;
}

/* Shows one frame, with the mole in this cell. */
void show(const Maze *maze, Cell mole) {
    show_and_wait(draw(maze, mole));
}

bool has_enter(Keys keys) {
    for (int i = 0; i < keys.count; i++) {
        if (strcmp(keys.words[i], "enter") == 0) return true;
    }
    return false;
}

void play(void) {
    while (true) {
        Maze maze = {{{ROCK}}};
        show(&maze, START);
        dig(&maze, START);
        /* The maze stays until Enter asks for another. */
        while (!has_enter(show_and_wait(draw(&maze, START)))) {
        }
    }
}
