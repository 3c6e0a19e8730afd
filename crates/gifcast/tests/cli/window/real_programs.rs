//! Programs that know nothing of gifcast, in every kind of toolkit.

use gifcast_testing::Picture;

use super::{CLOSE, Hosted, RED, WHITE, has};

fn count(picture: &Picture, is_meant: impl Fn([u8; 3]) -> bool) -> usize {
    picture.pixels.iter().filter(|&&color| is_meant(color)).count()
}

#[test]
#[ignore = "needs Xvfb, and python3 with turtledemo"]
fn turtledemo() {
    let demo = Hosted::start("-- python3 -m turtledemo.yinyang");
    demo.wait_for_title("Python Turtle Graphics");
    demo.wait_for_picture("the dark half", |picture| {
        count(picture, |color| color == [0; 3]) > 9000
    });
}

#[test]
#[ignore = "needs Xvfb, and python3 with IDLE"]
fn idle() {
    let idle = Hosted::start("-- python3 -m idlelib");
    idle.wait_for_title("IDLE Shell");
    let is_of_prompt = |[red, green, blue]: [u8; 3]| red > 100 && green < 40 && blue < 40;
    let shell = idle.wait_for_picture("a prompt", |picture| count(picture, is_of_prompt) > 5);
    idle.type_text("open('answer', 'w').write(str(6 * 7))\n");
    gifcast_testing::eventually("it has answered", || idle.folder.text("answer") == "42");

    idle.press("control n -n -control");
    idle.wait_for_picture("an editor", |picture| picture.width > shell.width);
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn aliens() {
    let aliens = Hosted::start("-- python3 -m pygame.examples.aliens");
    aliens.wait_for_title("Pygame Aliens");
    aliens.wait_for_size((640, 480));
    aliens.wait_for_picture("the ground", |picture| picture.at(5, 470)[0] > 50);
    aliens.press("escape -escape");
    aliens.wait_for_phase("ended");
}

#[test]
#[ignore = "needs Xvfb, and a JDK with Swing"]
fn swing() {
    let form = Hosted::focused("-- java Form.java");
    form.wait_for_size((320, 90));
    form.find(WHITE);
    form.type_text("Was sad: 3.14, -x_y@é\n");
    form.process.wait_for("typed Was+sad%3A+3.14%2C+-x_y%40%C3%A9");
    form.press(CLOSE);
    form.wait_for_phase("ended");
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter and matplotlib"]
fn matplotlib() {
    let source = "import matplotlib.pyplot as plt\n\
                  plt.figure(figsize=(3, 2), facecolor='#0000ff'); plt.show()\n\
                  plt.figure(figsize=(4, 3), facecolor='#ff0000'); plt.show()\n";
    let plots = Hosted::python("", source);
    plots.find(super::BLUE);
    plots.press(CLOSE);
    plots.find(RED);
    plots.press(CLOSE);
    plots.wait_for_phase("ended");
    assert!(has(&plots.site.still(), RED));
}

#[test]
#[ignore = "needs Xvfb, and glxgears"]
fn opengl() {
    let gears = Hosted::start("-- glxgears");
    let is_red = |[red, green, _]: [u8; 3]| red > 150 && green < 50;
    let first = gears.wait_for_picture("a red gear", |picture| count(picture, is_red) > 5000);
    gears.wait_for_picture("it turns", |picture| picture.pixels != first.pixels);
    gears.press("escape -escape");
    gears.wait_for_phase("ended");
}
