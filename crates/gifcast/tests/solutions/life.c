/* How many of the eight cells around (x, y) are alive? */
int count_neighbours(const Grid *grid, int x, int y) {
    int count = 0;
    for (int down = -1; down <= 1; down++) {
        for (int right = -1; right <= 1; right++) {
            if ((right != 0 || down != 0) && is_alive(grid, x + right, y + down)) count++;
        }
    }
    return count;
}

/* Is a cell alive in the next generation? */
bool will_live(bool alive, int neighbours) {
    return neighbours == 3 || (alive && neighbours == 2);
}

/* Lets all cells follow the rule at the same moment. */
void next_generation(Grid *grid) {
    Grid next;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            next.cells[y][x] = will_live(grid->cells[y][x], count_neighbours(grid, x, y));
        }
    }
    *grid = next;
}

/* Is the cell (x, y) alive? It may lie one step beyond an edge. */
bool is_alive(const Grid *grid, int x, int y) {
    return grid->cells[(y + HEIGHT) % HEIGHT][(x + WIDTH) % WIDTH];
}
