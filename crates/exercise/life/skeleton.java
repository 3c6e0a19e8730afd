// Life. README.md explains the three tasks; fill in the methods that are marked.

public class Life {
    // A grid is an array of rows, so the cell (x, y) is grid[y][x]. True is alive.
    static final int WIDTH = 32;
    static final int HEIGHT = 24;

    // A colour is red, green and blue, each from 0 to 3.
    static final Color DEAD = new Color(0, 0, 0);
    static final Color ALIVE = new Color(1, 3, 1);

    // The colours for 0 to 8 neighbours, and for a count that can't be right.
    static final Color[] SCALE = {
        new Color(0, 0, 1), new Color(0, 1, 3), new Color(0, 3, 3),
        new Color(0, 3, 0), new Color(3, 3, 0), new Color(3, 2, 0),
        new Color(3, 0, 0), new Color(2, 0, 1), new Color(3, 3, 3),
    };
    static final Color IMPOSSIBLE = new Color(3, 0, 3);

    // Your tasks start here.

    /** How many of the eight cells around (x, y) are alive? */
    static int countNeighbours(boolean[][] grid, int x, int y) {
        // Task 1: ask isAlive about each of them.
        return 0;
    }

    /** Is a cell alive in the next generation? */
    static boolean willLive(boolean alive, int neighbours) {
        // Task 2: the rule.
        return alive;
    }

    /** The grid after all cells have followed the rule at the same moment. */
    static boolean[][] nextGeneration(boolean[][] grid) {
        // Task 2: make a new grid, and ask willLive about each cell.
        return grid;
    }

    /** Is the cell (x, y) alive? It may lie one step beyond an edge. */
    static boolean isAlive(boolean[][] grid, int x, int y) {
        // Task 3: so far, all is dead out there.
        if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) {
            return false;
        }
        return grid[y][x];
    }

    // The rest is finished. To look at a value, use System.err.println(value).

    /** A grid in which about so many of a hundred cells are alive. */
    static boolean[][] soup(int percent) {
        boolean[][] grid = new boolean[HEIGHT][WIDTH];
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                grid[y][x] = Dice.randomBelow(100) < percent;
            }
        }
        return grid;
    }

    static Picture draw(boolean[][] grid, boolean showsCounts) {
        Picture picture = new Picture(WIDTH, HEIGHT + 1, DEAD);
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                if (showsCounts) {
                    int count = countNeighbours(grid, x, y);
                    picture.paint(x, y, count >= 0 && count <= 8 ? SCALE[count] : IMPOSSIBLE);
                } else if (grid[y][x]) {
                    picture.paint(x, y, ALIVE);
                }
            }
        }
        picture.paintBox(0, HEIGHT, WIDTH, 1, new Color(1, 1, 1));
        if (showsCounts) {
            for (int count = 0; count <= 8; count++) {
                picture.paint(count, HEIGHT, SCALE[count]);
            }
        }
        return picture;
    }

    public static void main(String[] arguments) {
        boolean[][] grid = soup(30);
        boolean isRunning = true;
        boolean showsCounts = false;
        Point pointer = new Point(0, 0);
        while (true) {
            for (String key : Screen.showAndWait(draw(grid, showsCounts))) {
                if (key.startsWith("@")) {
                    String[] place = key.substring(1).split(",");
                    pointer = new Point(Integer.parseInt(place[0]), Integer.parseInt(place[1]));
                } else if (key.equals("mouse1") && pointer.y < HEIGHT) {
                    grid[pointer.y][pointer.x] = !grid[pointer.y][pointer.x];
                    isRunning = false;
                } else if (key.equals("c")) {
                    grid = soup(0);
                    isRunning = false;
                } else if (key.equals("n")) {
                    grid = nextGeneration(grid);
                    isRunning = false;
                } else if (key.equals("r")) {
                    grid = soup(30);
                } else if (key.equals("h")) {
                    showsCounts = !showsCounts;
                } else if (key.equals("space")) {
                    isRunning = !isRunning;
                }
            }
            if (isRunning) {
                grid = nextGeneration(grid);
            }
        }
    }
}
