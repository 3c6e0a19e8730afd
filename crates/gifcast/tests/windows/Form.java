import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import javax.swing.JFrame;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;

/** A Swing program that prints what is typed. */
public class Form {
    public static void main(String[] arguments) {
        SwingUtilities.invokeLater(Form::open);
    }

    static void open() {
        JTextField field = new JTextField();
        field.addActionListener(event -> System.out.println(
            "typed " + URLEncoder.encode(field.getText(), StandardCharsets.UTF_8)));
        field.addFocusListener(new FocusAdapter() {
            @Override
            public void focusGained(FocusEvent event) {
                System.out.println("focused");
            }
        });
        JFrame frame = new JFrame("Swing");
        frame.setDefaultCloseOperation(JFrame.EXIT_ON_CLOSE);
        frame.add(field);
        frame.setSize(320, 90);
        frame.setLocationRelativeTo(null);
        frame.setVisible(true);
    }
}
