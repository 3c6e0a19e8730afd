    /** All positions of the board: row by row from the top, each row from the left. */
    static List<Point> fieldPositions() {
        List<Point> positions = new ArrayList<>();
        for (int i = 0; i < SIZE * SIZE; i++) {
            positions.add(new Point(i % SIZE, i / SIZE));
        }
        return positions;
    }

    /** The colour of one position. `body` holds all of the snake's positions. */
    static Color colorize(Point position, Set<Point> body, Point head, Point food) {
        if (body.contains(position)) {
            return SNAKE;
        }
        return position.equals(food) ? FOOD : BACKGROUND;
    }

    /** Moves the snake, whose head is first, by one step. */
    static void moveSnake(List<Point> snake, Point direction, Point food) {
        Point head = new Point(snake.get(0).x + direction.x, snake.get(0).y + direction.y);
        snake.add(0, head);
        if (!head.equals(food)) {
            snake.remove(snake.size() - 1);
        }
    }

    /** Where a snake that heads in `direction` goes when the player wants `action`. */
    static Point validateAction(Point direction, Point action) {
        boolean isReversal = action.equals(new Point(-direction.x, -direction.y));
        return isReversal ? direction : action;
    }

    /** Where the food is after the snake has moved. */
    static Point moveFood(List<Point> snake, Point food) {
        while (snake.contains(food)) {
            food = new Point(Dice.randomBelow(SIZE), Dice.randomBelow(SIZE));
        }
        return food;
    }

    /** Has the snake, after its move, left the board or bitten itself? */
    static boolean checkGameOver(List<Point> snake) {
        Point head = snake.get(0);
        boolean isOutside = head.x < 0 || head.x >= SIZE || head.y < 0 || head.y >= SIZE;
        return isOutside || snake.lastIndexOf(head) > 0;
    }
