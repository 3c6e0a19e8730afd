/* Lists the cells beside `here` that lie within the maze and were never entered.
 * Gives their number.
 */
int untouched_neighbours(const Maze *maze, Cell here, Cell cells[4]) {
    int count = 0;
    for (int i = 0; i < 4; i++) {
        Cell cell = {here.x + DIRECTIONS[i].x, here.y + DIRECTIONS[i].y};
        bool is_within = cell.x >= 0 && cell.x < WIDTH && cell.y >= 0 && cell.y < HEIGHT;
        if (is_within && !is_touched(maze, cell)) {
            cells[count] = cell;
            count++;
        }
    }
    return count;
}

/* Digs out all that can be reached from `here`. */
void dig(Maze *maze, Cell here) {
    enter(maze, here);
    show(maze, here);
    Cell choices[4];
    int count = untouched_neighbours(maze, here, choices);
    while (count > 0) {
        Cell there = choices[rand() % count];
        break_wall(maze, here, there);
        dig(maze, there);
        show(maze, here);
        count = untouched_neighbours(maze, here, choices);
    }
    leave(maze, here);
}
