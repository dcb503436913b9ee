//! What a list holds for a view, and that every backend draws it alike.

use crate::project::*;
use rastrum_core::Renderer;
use rastrum_core::abi::*;
use rastrum_tests::{Config, rect};

const ORIENTATIONS: [&str; 5] = [
    r#"renderorder="left-up""#,
    r#"orientation="isometric""#,
    r#"orientation="staggered" staggerindex="even""#,
    r#"orientation="hexagonal" hexsidelength="2""#,
    r#"orientation="hexagonal" hexsidelength="3" staggeraxis="x""#,
];

/// Every kind of layer, with oversize, translucent, flipped and turned tiles on both sides of zero.
fn busy(orientation: &str) -> Project {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut gid = || rng.u32(0..16) << 28 | rng.u32(1..7);
    let cells: Vec<_> = (0..400).map(|_| gid().to_string()).collect();
    let object = |n: i32| {
        let (x, y, width, turn) = (n * 7 % 90 - 40, n * 13 % 70 - 30, n % 3 * 9, n % 4 * 50);
        format!(r#"<object gid="{}" x="{x}.5" y="{y}" width="{width}" rotation="{turn}"/>"#, gid())
    };
    let layers = format!(
        r##"<tileset firstgid="5" tilewidth="11" tileheight="8"><tileoffset x="-7" y="5"/>
        <image source="soft.png"/></tileset>
        <imagelayer repeatx="1" repeaty="1" opacity="0.3"><image source="soft.png"/></imagelayer>
        <layer offsetx="2.5" tintcolor="#e0c0ff80"><data encoding="csv">
        <chunk x="-9" y="-9" width="20" height="20">{}</chunk></data></layer>
        <objectgroup offsety="-3" opacity="0.8">{}</objectgroup>"##,
        cells.join(","),
        (0..40).map(object).collect::<String>()
    );
    Project::of(&format!(r#"infinite="1" {orientation}"#), &layers).with(
        "maps/soft.png",
        png(22, 8, |x, y| [x as u8 * 11, 90, y as u8 * 31, (x * y) as u8 + 60]),
    )
}

#[test]
fn a_small_view_is_a_crop_of_a_large_one() {
    for orientation in ORIENTATIONS {
        let mut loaded = busy(orientation).open();
        let whole = loaded.draw(&frame(rect(-110, -70, 220, 140)));
        for (x, y) in (0..30).flat_map(|x| (0..27).map(move |y| (x * 7, y * 5))) {
            let part = loaded.draw(&frame(rect(x as i32 - 110, y as i32 - 70, 7, 5)));
            let same = part.iter().zip(&whole[y..]).all(|(part, row)| *part == row[x..x + 7]);
            assert!(same, "{orientation} at ({x}, {y})");
        }
    }
}

#[test]
fn the_backends_give_the_same_pixels() {
    let [software, gpus @ ..] = Config::BACKENDS.map(|config| {
        let (mut renderer, mut pictures) = (Renderer::new(config.open()).unwrap(), Vec::new());
        for orientation in ORIENTATIONS {
            let mut loaded = busy(orientation).open_in(renderer);
            pictures.push(loaded.picture());
            renderer = loaded.renderer;
        }
        pictures
    });
    assert!(gpus.iter().all(|pictures| *pictures == software));
}

#[test]
fn parallax_moves_a_layer_by_the_views_distance_from_the_origin() {
    let layers = format!(
        r#"<group parallaxx="0.5">{}</group>"#,
        layer(r#"parallaxx="0.5" parallaxy="0""#, "1,0,0,0")
    );
    let loaded = Project::of(r#"parallaxoriginx="10""#, &layers).open();
    let quad = loaded.quads(&TiledFrame { flags: 0, ..frame(rect(0, 20, 100, 60)) }).unwrap()[0];
    assert_eq!((quad.x, quad.y), (30, 50));
    assert_eq!(loaded.tiles(), [(1, 0, 0)]);
}

#[test]
fn a_run_of_layers_brings_what_its_last_group_holds() {
    let one = layer("", "0,0,0,1");
    let loaded = Project::of("", &format!("{one}<group>{one}{one}</group>{one}")).open();
    let layers = |first_layer, layer_count| {
        let quads =
            loaded.quads(&TiledFrame { first_layer, layer_count, ..frame(loaded.bounds()) });
        quads.ok().map(|quads| quads.iter().map(|quad| quad.tag >> 32).collect::<Vec<_>>())
    };
    assert_eq!(layers(0, 0), Some(vec![0, 2, 3, 4]));
    assert_eq!(layers(1, 1), Some(vec![2, 3]));
    assert_eq!(layers(3, 0), Some(vec![3, 4]));
    assert_eq!(layers(4, 2), None);
}

#[test]
fn an_infinite_map_takes_cells_anywhere() {
    let mut loaded = Project::of(r#"infinite="1""#, "<layer><data/></layer>").open();
    loaded.map.set_cells(0, rect(-17, 40, 2, 1), &[2, 3]).unwrap();
    assert_eq!(loaded.tiles(), [(2, -136, 160), (3, -128, 160)]);
}
