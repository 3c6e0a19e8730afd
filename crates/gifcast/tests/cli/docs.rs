//! The Python programs in the docs do what the text around them says.

use crate::{Folder, succeeded};

fn python_blocks(page: &str) -> Vec<&str> {
    page.split("```python\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
#[ignore = "needs python3"]
fn the_readmes_game_moves_its_dot() {
    let folder = Folder::new();
    folder.write("game.py", python_blocks(include_str!("../../../../README.md"))[0]);
    folder.write("keys", "1 up\n2 -up left");
    folder.status_of("run --headless --zoom 1 --keys keys --record a.gif -- python3 game.py");
    let pictures = folder.pictures("a.gif");
    let dots: Vec<_> =
        pictures.iter().flat_map(|picture| picture.places_of([255, 255, 0])).collect();
    assert_eq!(dots, [(8, 8), (8, 7), (7, 7)]);
}

#[test]
#[ignore = "needs python3 with numpy and matplotlib"]
fn the_recipes_make_moving_pictures() {
    let recipes = python_blocks(include_str!("../../../../docs/recipes.md"));
    assert_eq!(recipes.len(), 2);
    for recipe in recipes {
        let folder = Folder::new();
        folder.write("recipe.py", recipe);
        let script = "python3 recipe.py | gifcast show --headless --ticks 2 --record a.gif";
        succeeded(folder.shell(script).output().unwrap());
        let pictures = folder.pictures("a.gif");
        assert!(pictures[0] != pictures[1] && pictures[1] != pictures[2]);
    }
}
