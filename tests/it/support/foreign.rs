//! Small files of other editors.

use serde_json::{Value as Json, json};

use super::Folder;
use super::pictures::png;

/// Four tiles of 8 px across and two down, as `sheet.png`.
pub const TILESET: &str = r#"<tileset firstgid="1" name="sheet" tilewidth="8" tileheight="8" tilecount="8" columns="4">
    <image source="sheet.png" width="32" height="16"/></tileset>"#;

/// A map of 3×2 cells of 8 px, unless `attributes` say otherwise.
pub fn tmx(attributes: &str, contents: &str) -> String {
    let usual = [("width", 3), ("height", 2), ("tilewidth", 8), ("tileheight", 8)].into_iter();
    let usual = usual.filter(|(key, _)| !format!(" {attributes}").contains(&format!(" {key}=")));
    let usual: String = usual.map(|(key, value)| format!(r#" {key}="{value}""#)).collect();
    format!("<?xml version=\"1.0\"?>\n<map {attributes}{usual}>\n{contents}\n</map>\n")
}

pub fn csv_layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{cells}</data></layer>"#)
}

pub fn every_feature(grid: &str) -> String {
    let contents = r##"<properties><property name="author" value="me"/></properties>
    <tileset firstgid="1" name="sheet" class="Stone" tilewidth="8" tileheight="8" objectalignment="center">
      <tileoffset x="1" y="-2"/><grid orientation="isometric" width="8" height="4"/><image source="sheet.png" trans="ff00ff"/>
      <tile id="1" class="Door" probability="0.25"><objectgroup draworder="index"><object id="3" x="1" y="1" width="6" height="6"><ellipse/></object></objectgroup>
        <animation><frame tileid="1" duration="100"/><frame tileid="6" duration="50"/></animation></tile>
      <wangsets><wangset name="roads" type="edge" tile="2"><wangcolor name="road" color="#102030" tile="-1" probability="0.5"/>
        <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/></wangset></wangsets></tileset>
    <tileset firstgid="20" name="props" tilewidth="9" tileheight="7" tilerendersize="grid" fillmode="preserve-aspect-fit">
      <tile id="4" x="2" y="3" width="9" height="7"><image source="sheet.png"/></tile></tileset>
    <imagelayer id="9" name="sky" offsetx="2.5" offsety="1" repeatx="1" parallaxx="0.5"><image source="sheet.png"/></imagelayer>
    <group id="2" name="all" opacity="0.75" tintcolor="#80ff8000"><layer id="1" name="a" class="Floor" mode="color-dodge" locked="1">
      <data encoding="csv">1,2,24,2684354563,0,8</data></layer></group>
    <objectgroup id="4" name="things" color="#00ff00" visible="0">
      <object id="7" name="switch" class="Door" x="1.25" y="2" width="3" height="4" rotation="30" opacity="0.5"><capsule/><properties>
        <property name="opens" type="object" value="8"/><property name="gone" type="object" value="77"/>
        <property name="route" type="list"><item type="int" value="1"/><item type="list"><item value="x"/></item></property>
        <property name="stats" type="class" propertytype="Stats"><properties><property name="speed" type="float" value="1"/></properties></property>
        <property name="mood" type="int" propertytype="Mood" value="2"/><property name="note">two
lines</property></properties></object>
      <object id="8" name="door" gid="2147483650" x="16" y="8" width="8" height="8"/>
      <object id="10" name="path" x="3" y="3"><polyline points="0,0 4.5,-2"/></object><object id="11" x="5" y="6"><point/></object>
      <object id="12" name="sign" width="20" height="9"><text bold="1" wrap="1" halign="justify" valign="bottom" pixelsize="9">a &amp; b</text></object>
    </objectgroup>"##;
    tmx(&format!(r##"{grid} backgroundcolor="#123456" parallaxoriginx="4" nextobjectid="40""##), contents)
}

pub fn layer_instance(name: &str, kind: &str, uid: u32, grid: u32, contents: Json) -> Json {
    let mut layer = json!({"__identifier": name, "__type": kind, "__cWid": 32 / grid, "__cHei": 32 / grid,
        "__gridSize": grid, "__opacity": 1, "__tilesetDefUid": 1, "layerDefUid": uid, "visible": true});
    layer.as_object_mut().unwrap().extend(contents.as_object().unwrap().clone());
    layer
}

/// One level of 2×2 cells, on a sheet that ends in half a column.
pub fn ldtk_project() -> Json {
    let field = |name, kind, value| json!({"__identifier": name, "__type": kind, "__value": value});
    let fields = [
        field("life", "Int", json!(3)),
        field("loot", "Array<LocalEnum.Item>", json!(["Bow"])),
        field("goal", "Point", json!({"cx": 1, "cy": 0})),
        field("friend", "EntityRef", json!({"entityIid": "b"})),
    ];
    let entity = |iid, fields: &[Json]| {
        json!({"__identifier": "Mob", "iid": iid, "px": [8, 32], "__pivot": [0.5, 1], "width": 16, "height": 20,
            "__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 20}, "fieldInstances": fields})
    };
    let tiles = json!([{"px": [0, 0], "src": [0, 16], "f": 1}, {"px": [0, 0], "src": [32, 0], "a": 0.5},
        {"px": [10, 12], "src": [16, 0]}, {"px": [16, 16], "src": [16, 16]}]);
    let layers = [
        layer_instance(
            "Things",
            "Entities",
            12,
            16,
            json!({"entityInstances": [entity("a", &fields), entity("b", &[])]}),
        ),
        layer_instance("Fine", "Tiles", 11, 8, json!({"gridTiles": [{"px": [24, 0], "src": [0, 0]}]})),
        layer_instance("Collisions", "IntGrid", 10, 16, json!({"intGridCsv": [1, 0, 2, 1], "autoLayerTiles": tiles})),
    ];
    let values = json!([{"value": 1, "identifier": "dirt", "color": "#804000"}, {"value": 2, "identifier": "ladder"}]);
    let life = json!({"identifier": "life", "__type": "Int", "min": 1, "defaultOverride": {"params": [3]}});
    json!({"jsonVersion": "1.5.3", "worldLayout": "Free", "defs": {
        "layers": [{"uid": 10, "identifier": "Collisions", "__type": "IntGrid", "intGridValues": values}],
        "entities": [{"identifier": "Mob", "width": 16, "height": 20, "fieldDefs": [life]}],
        "enums": [{"identifier": "Item", "values": [{"id": "Bow"}]}],
        "tilesets": [{"uid": 1, "identifier": "Cave", "relPath": "cave.png", "pxWid": 40, "pxHei": 32, "tileGridSize": 16}]},
        "levels": [{"identifier": "Hall", "worldX": -32, "worldY": 64, "pxWid": 32, "pxHei": 32, "layerInstances": layers}]})
}

/// A small map of each format that is text, by its file's name.
pub fn map_of_each_format() -> (Folder, [&'static str; 5]) {
    let folder = Folder::with_sheet();
    let document = folder.import("map.tmx", every_feature(""));
    folder.export(&document, "map.tmj");
    folder.export(&document, "map.gmt");
    folder.write("cave.png", png(40, 32)).write("map.ldtk", format!("{:#}", ldtk_project()));
    (folder, ["saved.tw.json", "map.tmx", "map.tmj", "map.gmt", "map.ldtk"])
}
