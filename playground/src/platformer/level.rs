//! The level, in pixels with y down.

use std::f32::consts::{PI, TAU};

use kasanari::prelude::*;

pub type Level = World<f32, Part>;

pub const ONE_WAY: u32 = 2;
pub const START: [f32; 2] = [72.0, 624.0];
const TILE: f32 = 32.0;

/// Stone `#`, one-way platforms `-`, coins `o`, a spring `^`, glue `%` and a curtain `:`.
const TILES: [&str; 21] = [
    "############################",
    "#                    :     %",
    "#                    :     %",
    "#             o      :     %",
    "#                    :     %",
    "#      o             :    o%",
    "#   ######        ######^^##",
    "#                          #",
    "#                          #",
    "#                          #",
    "#                     ###  #",
    "#    o      o          o  o#",
    "#   ###          ---########",
    "#                          #",
    "#                          #",
    "#                ---       #",
    "#          o               #",
    "#                ---       #",
    "#                          #",
    "#                     o    #",
    "############################",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Player,
    Stone,
    OneWay,
    Carrier,
    Coin,
    Spring,
    Glue,
    Curtain,
}

impl Part {
    pub fn response(self) -> Response {
        match self {
            Self::Curtain => Response::Ignore,
            Self::Coin => Response::Cross,
            Self::Glue => Response::Stop,
            Self::Spring => Response::Bounce,
            Self::Player | Self::Stone | Self::OneWay | Self::Carrier => Response::Slide,
        }
    }
}

/// The parts that stand still.
pub fn build() -> Result<Level, Error> {
    let mut level = Level::new();
    for (row, tiles) in TILES.iter().enumerate() {
        for (column, tile) in tiles.chars().enumerate() {
            let cell = Body::new(Rect::new([0.0, 0.0], [TILE, TILE])?);
            let body = match tile {
                '#' => cell.data(Part::Stone),
                '^' => cell.data(Part::Spring),
                '%' => cell.data(Part::Glue),
                ':' => cell.data(Part::Curtain),
                '-' => Body::new(Rect::new([0.0, 0.0], [TILE, 6.0])?).layers(ONE_WAY).data(Part::OneWay),
                'o' => Body::new(Circle::new([TILE / 2.0; 2], 7.0)?).data(Part::Coin),
                _ => continue,
            };
            level.add(body.at([TILE * column as f32, TILE * row as f32]))?;
        }
    }
    let mut stone = |shape: Shape<f32>| level.add(Body::new(shape).data(Part::Stone));
    for step in [0.0, 1.0, 2.0, 3.0] {
        stone(Rect::from_ltrb(128.0 + 24.0 * step, 632.0 - 8.0 * step, 152.0 + 24.0 * step, 640.0)?.into())?;
    }
    let rise = (0..=12).map(|step| step as f32 / 12.0).map(|t| [224.0 + 128.0 * t, 580.0 + 28.0 * (PI * t).cos()]);
    stone(Polygon::new(rise.chain([[384.0, 552.0], [512.0, 640.0], [224.0, 640.0]]))?.into())?;
    stone(Convex::new([[768.0, 640.0], [864.0, 640.0], [864.0, 480.0]])?.into())?;
    Ok(level)
}

/// The platforms that move: a ferry, a lift and a seesaw.
pub struct Carriers([Id; 3]);

impl Carriers {
    pub fn add_to(level: &mut Level) -> Result<Self, Error> {
        let mut plank = |half: f32| level.add(Body::new(Rect::new([-half, 0.0], [half, 12.0])?).data(Part::Carrier));
        let carriers = Self([plank(48.0)?, plank(48.0)?, plank(104.0)?]);
        carriers.place(level, 0.0)?;
        Ok(carriers)
    }

    pub fn place(&self, level: &mut Level, seconds: f32) -> Result<(), Error> {
        let [ferry, lift, seesaw] = self.0;
        let swing = |period: f32| (TAU * seconds / period).cos();
        level.set_position(ferry, [384.0 + 112.0 * swing(6.0), 384.0])?;
        level.set_position(lift, [80.0, 288.0 + 96.0 * swing(5.0)])?;
        level.set_pose(seesaw, Pose::new([448.0, 192.0], 0.25 * swing(4.0))?)
    }
}
