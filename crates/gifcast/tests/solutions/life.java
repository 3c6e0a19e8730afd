    /** How many of the eight cells around (x, y) are alive? */
    static int countNeighbours(boolean[][] grid, int x, int y) {
        int count = 0;
        for (int down = -1; down <= 1; down++) {
            for (int right = -1; right <= 1; right++) {
                if ((right != 0 || down != 0) && isAlive(grid, x + right, y + down)) {
                    count++;
                }
            }
        }
        return count;
    }

    /** Is a cell alive in the next generation? */
    static boolean willLive(boolean alive, int neighbours) {
        return neighbours == 3 || (alive && neighbours == 2);
    }

    /** The grid after all cells have followed the rule at the same moment. */
    static boolean[][] nextGeneration(boolean[][] grid) {
        boolean[][] next = new boolean[HEIGHT][WIDTH];
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                next[y][x] = willLive(grid[y][x], countNeighbours(grid, x, y));
            }
        }
        return next;
    }

    /** Is the cell (x, y) alive? It may lie one step beyond an edge. */
    static boolean isAlive(boolean[][] grid, int x, int y) {
        return grid[Math.floorMod(y, HEIGHT)][Math.floorMod(x, WIDTH)];
    }
