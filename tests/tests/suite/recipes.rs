//! Tables that are worked out from a palette, against a plain search.

use fastrand::Rng;
use rastrum_core::abi::*;
use rastrum_tests::*;

type Channels = [i32; 3];

/// Builds `rows` rows into a larger table. `wanted` gives one channel's aim from the row, that
/// channel of the row's colour and of the column's, and its number.
fn check_recipe(recipe: TableRecipe, rows: i32, wanted: impl Fn(i32, i32, i32, usize) -> i32) {
    let (rig, rng) = (&mut any_rig(), &mut Rng::with_seed(6));
    let mut colors = random::opaque_colors(rng);
    // Twins, so that there are ties, and entries that cannot be chosen.
    colors.copy_within(10..30, 200);
    (colors[0].a, colors[12].a) = (0, 0);
    let recipe = TableRecipe {
        palette: rig.palette(&colors),
        first_row: 2,
        first_excluded: 20,
        excluded_count: 40,
        ..recipe
    };
    let channels = |index: i32| -> Channels {
        let Color { r, g, b, .. } = colors[index as usize];
        [r, g, b].map(i32::from)
    };
    let nearest = |aim: Channels| {
        let allowed =
            (0..256).filter(|&index| !(20..60).contains(&index) && colors[index as usize].a != 0);
        let distance =
            |&index: &i32| (0..3).map(|c| (channels(index)[c] - aim[c]).pow(2)).sum::<i32>();
        allowed.min_by_key(distance).unwrap() as u8
    };
    let expected = Bitmap::indices((256, rows + 2), |column, y| match y - 2 {
        ..0 => column as u8,
        0 if recipe.recipe == RECIPE_LIGHT => column as u8,
        row => {
            nearest(std::array::from_fn(|c| wanted(row, channels(row)[c], channels(column)[c], c)))
        }
    });

    let mut built = Bitmap::new(Texels::Index, 256, rows + 2);
    rig.call(|renderer| {
        let table = renderer.create_table(rows as u32 + 2, None)?;
        renderer.build_table(table, &recipe)?;
        renderer.read_table(table, 0, &mut built.bytes)
    });
    rig.assert_same(&expected, &built);
}

fn recipe(recipe: Recipe, opacity: u32) -> TableRecipe {
    TableRecipe { recipe, opacity, ..TableRecipe::default() }
}

#[test]
fn alpha() {
    check_recipe(recipe(RECIPE_ALPHA, 0), 256, |_, s, d, _| (s + d) / 2);
    check_recipe(recipe(RECIPE_ALPHA, 70), 256, |_, s, d, _| (s * 70 + d * 185) / 255);
}

#[test]
fn add() {
    check_recipe(recipe(RECIPE_ADD, 0), 256, |_, s, d, _| (s + d).min(255));
    check_recipe(recipe(RECIPE_ADD, 99), 256, |_, s, d, _| (d + s * 99 / 255).min(255));
}

#[test]
fn light() {
    for (levels, rows) in [(2, 2), (16, 16), (0, 33)] {
        let fog = TableRecipe { levels, fade_color: rgb(90, 0, 255), ..recipe(RECIPE_LIGHT, 0) };
        check_recipe(fog, rows, |level, _, s, c| {
            ([90, 0, 255][c] * level + s * (rows - 1 - level)) / (rows - 1)
        });
    }
}
