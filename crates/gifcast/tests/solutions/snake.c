/* Is `position` one of the snake's cells, from body[first] on? */
bool is_on(const Snake *snake, int first, Position position) {
    for (int i = first; i < snake->length; i++) {
        if (same(snake->body[i], position)) return true;
    }
    return false;
}

/* Lists all positions of the board: row by row from the top, each row from the left. */
void field_positions(Position positions[CELLS]) {
    for (int i = 0; i < CELLS; i++) {
        positions[i] = (Position){i % SIZE, i / SIZE};
    }
}

/* The colour of one position. */
Color colorize(Position position, const Snake *snake, Position food) {
    if (is_on(snake, 0, position)) return SNAKE;
    if (same(position, food)) return FOOD;
    return BACKGROUND;
}

/* Moves the snake by one step. */
void move_snake(Snake *snake, Direction direction, Position food) {
    Position head = {snake->body[0].x + direction.x, snake->body[0].y + direction.y};
    if (same(head, food)) snake->length++;
    for (int i = snake->length - 1; i > 0; i--) {
        snake->body[i] = snake->body[i - 1];
    }
    snake->body[0] = head;
}

/* Where a snake that heads in `direction` goes when the player wants `action`. */
Direction validate_action(Direction direction, Direction action) {
    return same(action, (Direction){-direction.x, -direction.y}) ? direction : action;
}

/* Where the food is after the snake has moved. */
Position move_food(const Snake *snake, Position food) {
    while (is_on(snake, 0, food)) {
        food = (Position){rand() % SIZE, rand() % SIZE};
    }
    return food;
}

/* Has the snake, after its move, left the board or bitten itself? */
bool check_game_over(const Snake *snake) {
    Position head = snake->body[0];
    return head.x < 0 || head.x >= SIZE || head.y < 0 || head.y >= SIZE || is_on(snake, 1, head);
}
