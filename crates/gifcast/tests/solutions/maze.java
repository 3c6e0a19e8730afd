    /** The cells beside `here` that lie within the maze and were never entered. */
    List<Point> untouchedNeighbours(Point here) {
        List<Point> cells = new ArrayList<>();
        for (Point direction : DIRECTIONS) {
            Point cell = new Point(here.x + direction.x, here.y + direction.y);
            boolean isWithin = cell.x >= 0 && cell.x < WIDTH && cell.y >= 0 && cell.y < HEIGHT;
            if (isWithin && !isTouched(cell)) {
                cells.add(cell);
            }
        }
        return cells;
    }

    /** Digs out all that can be reached from `here`. */
    void dig(Point here) {
        enter(here);
        show(here);
        List<Point> choices = untouchedNeighbours(here);
        while (!choices.isEmpty()) {
            Point there = choices.get(Dice.randomBelow(choices.size()));
            breakWall(here, there);
            dig(there);
            show(here);
            choices = untouchedNeighbours(here);
        }
        leave(here);
    }
