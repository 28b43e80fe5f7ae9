//! Reads the tables of an SQLite file, with their declared keys.

use rusqlite::types::ValueRef;
use rusqlite::{Connection, OpenFlags};

use super::sheet::{Cells, ForeignKey, Origin, Sheet};
use crate::task::{FileId, ReadError, TaskFile};

/// Views and virtual tables are left out, since reading one runs whatever the file says.
const TABLES: &str = "SELECT name FROM pragma_table_list \
    WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY name";
const PRIMARY_KEY: &str = "SELECT min(name) FROM pragma_table_info(?1) WHERE pk > 0 HAVING count(*) = 1";
const FOREIGN_KEYS: &str =
    r#"SELECT "from", "table", "to" FROM pragma_foreign_key_list(?1) GROUP BY id HAVING count(*) = 1"#;

pub fn read(id: FileId, file: &TaskFile) -> Result<Vec<Sheet>, ReadError> {
    let read_all = || -> rusqlite::Result<_> {
        let connection = Connection::open_with_flags(&file.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.pragma_update(None, "trusted_schema", false)?;
        let names: Vec<String> =
            connection.prepare(TABLES)?.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        names.into_iter().map(|name| read_table(&connection, Sheet::new(name, Origin::new(id, file, None)))).collect()
    };
    read_all().map_err(|error| ReadError::new(&file.path, error))
}

/// A name as SQL must have it to stay a name.
pub fn quoted_name(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

fn read_table(connection: &Connection, mut sheet: Sheet) -> rusqlite::Result<Sheet> {
    let mut statement = connection.prepare(&format!("SELECT * FROM {} NOT INDEXED", quoted_name(&sheet.name)))?;
    sheet.columns = statement.column_names().map(Cells::new).collect();
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        for (position, column) in sheet.columns.iter_mut().enumerate() {
            match row.get_ref(position)? {
                ValueRef::Null => column.push(""),
                ValueRef::Integer(integer) => column.push(&integer.to_string()),
                ValueRef::Real(real) => column.push(&format!("{real:?}")),
                ValueRef::Text(text) => column.push(&String::from_utf8_lossy(text)),
                ValueRef::Blob(bytes) => column.push(&format!("x'{}'", bytes.escape_ascii())),
            }
        }
        sheet.origin.rows.push((0, 0));
    }

    let position = |name: String| sheet.columns.iter().position(|column| column.header.eq_ignore_ascii_case(&name));
    for name in connection.prepare(PRIMARY_KEY)?.query_map([&sheet.name], |row| row.get(0))? {
        sheet.primary_key = position(name?);
    }
    for key in connection.prepare(FOREIGN_KEYS)?.query_map([&sheet.name], |row| row.try_into())? {
        let (from, table, to) = key?;
        sheet.foreign_keys.extend(position(from).map(|column| ForeignKey { column, table, to }));
    }
    Ok(sheet)
}
