import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;
import java.util.SplittableRandom;

// {program}

// From here on, the program talks to gifcast, which sends a line for each tick, such as
// "12 up", and gets a frame for each. Standard output is for frames alone.

/** Red, green and blue, each from 0 to 3. */
final class Color {
    /** Its line in a frame. */
    final String line;

    Color(int red, int green, int blue) {
        line = red + " " + green + " " + blue + "\n";
    }
}

/** A place, or a step from one place to the next. */
final class Point {
    final int x;
    final int y;

    Point(int x, int y) {
        this.x = x;
        this.y = y;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Point && ((Point) other).x == x && ((Point) other).y == y;
    }

    @Override
    public int hashCode() {
        return 1021 * y + x;
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}

final class Picture {
    final int width;
    final int height;

    /** Row by row from the top, each row from the left. */
    final List<Color> pixels;

    Picture(int width, int height, List<Color> pixels) {
        this.width = width;
        this.height = height;
        this.pixels = pixels;
    }

    Picture(int width, int height, Color background) {
        this(width, height, new ArrayList<>(Collections.nCopies(width * height, background)));
    }

    /** Colours one pixel, if it lies within the picture. */
    void paint(int x, int y, Color color) {
        if (x >= 0 && x < width && y >= 0 && y < height) {
            pixels.set(y * width + x, color);
        }
    }

    /** Colours a rectangle whose top left pixel is (x, y). */
    void paintBox(int x, int y, int boxWidth, int boxHeight, Color color) {
        for (int row = y; row < y + boxHeight; row++) {
            for (int column = x; column < x + boxWidth; column++) {
                paint(column, row, color);
            }
        }
    }
}

final class Screen {
    private static final Scanner INPUT = new Scanner(System.in);

    /** Prints a frame: a header, then the pixels. */
    static void showPicture(Picture picture) {
        // Printing each pixel by itself would be slow.
        StringBuilder frame = new StringBuilder();
        frame.append("P3 " + picture.width + " " + picture.height + " 3\n");
        for (Color color : picture.pixels) {
            frame.append(color.line);
        }
        byte[] bytes = frame.toString().getBytes(StandardCharsets.US_ASCII);
        System.out.write(bytes, 0, bytes.length);
        // Without this, the frame would wait in a buffer, and gifcast for the frame.
        System.out.flush();
    }

    /** Waits for a tick. Gives false once the input has ended. */
    static boolean hasNextTick() {
        return INPUT.hasNextLine();
    }

    /** The keys of that tick. */
    static List<String> nextTick() {
        List<String> words = Arrays.asList(INPUT.nextLine().trim().split(" +"));
        // The first word is the tick's number.
        return words.subList(1, words.size());
    }

    /** Shows a frame, and gives the next tick's keys. Without one, the program ends. */
    static List<String> showAndWait(Picture picture) {
        showPicture(picture);
        if (!hasNextTick()) {
            System.exit(0);
        }
        return nextTick();
    }
}

final class Dice {
    // java.util.Random would start with much the same number for all small seeds.
    private static final SplittableRandom RANDOM = new SplittableRandom(seed());

    /** A random number from 0 to limit - 1. */
    static int randomBelow(int limit) {
        return RANDOM.nextInt(limit);
    }

    /** The same seed gives the same random numbers, so that a game can be replayed. */
    private static long seed() {
        return Long.parseUnsignedLong(System.getenv().getOrDefault("GIFCAST_SEED", "0"));
    }
}
