// Fills the screen with a colour for each direction key.
//
// To look at a value, use System.err.println(value).

public class Game {
    static final int WIDTH = 32;
    static final int HEIGHT = 32;

    /** The colour after a key: red, green and blue, each from 0 to 3. Other keys leave it. */
    static Color press(Color color, String key) {
        switch (key) {
            case "up": return new Color(3, 0, 0);
            case "left": return new Color(0, 3, 0);
            case "down": return new Color(0, 0, 3);
            case "right": return new Color(3, 3, 0);
            default: return color;
        }
    }

    static void draw(Color color) {
        Picture picture = new Picture(WIDTH, HEIGHT, new Color(0, 0, 0));
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                // Try a colour that depends on x and y.
                picture.paint(x, y, color);
            }
        }
        Screen.showPicture(picture);
    }

    public static void main(String[] arguments) {
        Color color = new Color(1, 1, 1);
        draw(color);
        while (Screen.hasNextTick()) {
            for (String key : Screen.nextTick()) {
                color = press(color, key);
            }
            draw(color);
        }
    }
}
