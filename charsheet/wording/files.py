"""Messages about files and the tables in them."""

from django.utils.translation import gettext_lazy as _

_ANY_FILE = {
    "bad_gcs_row": _("The GCS file is damaged at “%(name)s”. Open it in GCS and save it again."),
    "gcs_library": _("That is a GCS library. Import it under Supplements."),
    "gcs_template": _(
        "That is a GCS template. Import it under Supplements, and apply it to a sheet."
    ),
    "gcs_rules": _(
        "That file holds attributes or a body. Load it from the ⋯ menu of a sheet or a campaign."
    ),
    "not_gcs_rules": _("That is neither a GCS attributes file (.attr) nor a body file (.body)."),
    "older_gcs": _(
        "The file is from a GCS of before 2021, and current GCS doesn't open it either. "
        "Open it in GCS 4.37, and save it: that file opens here."
    ),
    "portrait_left_out": _("The portrait was left out. %(reason)s"),
    "unsupported": "%(name)s: %(what)s",
    "bad_json": _("The JSON is broken at line %(line)s, column %(column)s."),
    "cannot_open": _("%(name)s can't be opened: %(cause)s."),
    "duplicate_id": _("Two entries of “%(field)s” have the id “%(id)s”. Give each its own."),
    "field_invalid": _("The value of “%(field)s” is not of the kind expected there."),
    "field_missing": _("The field “%(field)s” is missing."),
    "field_out_of_range": _("“%(field)s” can't go past %(limit)s."),
    "field_refused": _("In “%(field)s”: %(reason)s"),
    "field_too_long": _("“%(field)s” is longer than the limit of %(limit)s."),
    "field_unknown": _("The field “%(field)s” is unknown. Check its spelling."),
    "file_empty": _("The file is empty."),
    "file_too_large": _("The file is larger than the limit of %(megabytes)s MB."),
    "file_truncated": _("The file is cut short. Save or download it again."),
    "foreign_file": _("That is not the kind of file that is read here."),
    "image_too_large": _("The image is larger than the limit of %(megapixels)s megapixels."),
    "newer_file": _("The file is of version %(version)s. This Charsheet reads up to %(known)s."),
    "not_an_image": _("That is not an image that can be read. Use JPEG, PNG, WebP or GIF."),
    "not_text": _("That is neither a workbook nor text, unless it is in another encoding."),
    "pdf_file": _("A PDF can't be read. Copy the table from it, and paste it."),
    "number_too_long": _("The file holds a number that is too long to read."),
    "too_many_values": _("The file holds more than %(limit)s values, which is the limit."),
    "too_deep": _("The file is nested more than %(limit)s levels deep."),
}

_NOT_APPLIED = {
    "gcs_adjustment": _("a modifier's “%(text)s” can't be read, and changes nothing here."),
    "gcs_body_roll": _("the hit table rolls %(dice)s. Here it rolls 3d6, at about the same odds."),
    "gcs_bonus": _("a kind of bonus that Charsheet doesn't know is kept, but not applied."),
    "gcs_chamber": _("its shots are %(text)s. The round in the chamber is not counted here."),
    "gcs_fire_modes": _(
        "its rate of fire is %(text)s. Here it fires any number of rounds, up to the highest."
    ),
    "gcs_projectiles": _("its rate of fire is %(text)s. Here a shot is one projectile."),
    "gcs_reload_by_round": _(
        "its shots are %(text)s, loaded one by one. Here that time reloads them all."
    ),
    "gcs_scope": _("its Accuracy is %(text)s. The scope's part is not added here."),
    "gcs_shot_duration": _("its shots are %(text)s. How long each lasts is not counted here."),
    "gcs_damage": _("a weapon's damage can't be worked out, and is shown as it was written."),
    "gcs_half_defaults": _(
        "skills default from half an attribute in GCS, but from all of it here."
    ),
    "gcs_loose_default": _("a default to any of several skills is kept, but not applied."),
    "gcs_places_joined": _("places that share an id are one place here, with the last one's DR."),
    "gcs_prerequisite": _("a prerequisite that is a script is kept, but not checked."),
    "gcs_progression": _("its damage table is not known here, so the usual one is used."),
    "gcs_script_in_highest_level": _("its highest level is a script, and is not enforced."),
    "gcs_script_in_notes": _("a script in its notes is kept, but not run."),
    "gcs_script_in_price": _("its price is a script, and counts as 0 until you type one."),
    "gcs_script_in_weight": _("its weight is a script, and counts as 0 until you type one."),
    "gcs_too_much_to_keep": _("it is too long to be given back to GCS word for word."),
    "gcs_undefined_attribute": _("“%(id)s” was bought, but is not among the sheet's attributes."),
    "gcs_unknown_key": _("the option “%(key)s” is not known here. It is kept, but not applied."),
    "gcs_weapon_bonus": _(
        "a bonus to a weapon figure that isn't used here, such as Bulk or Recoil, is only kept."
    ),
}
_WHOLE_TABLE = {
    "bad_workbook": _("The workbook can't be opened. Save it again as XLSX, ODS or CSV."),
    "column_guessed": _("Column %(column)s was recognised by its cells. Check the mapping."),
    "encoding_assumed": _("The file is not Unicode, and was read as %(encoding)s."),
    "markdown_too_large": _("A Markdown file may have %(limit)s cells. Save it as CSV instead."),
    "no_library": _("None of the files is a table, a GCS library or a template."),
    "not_libraries": _("These files were left out: %(names)s."),
    "import_alone": _("Import this file by itself."),
    "column_left_out": _("No field takes the column “%(column)s”, so it is left out."),
    "column_unmapped": _("No field takes the column “%(column)s”, so it goes into the notes."),
    "dice_from_level": _(
        "The dice come from “%(column)s”, read as a quality from 1 (d4) to 5 (d12). "
        "If it is another kind of level, send it to the notes."
    ),
    "kind_guessed": _("Nothing says what this table holds. It was taken for: %(kind)s."),
    "originals_damaged": _(
        "The workbook's hidden tab is damaged. A new entry gets only what its cells say."
    ),
    "table_turned": _("The table has an entry in each column, so rows are numbered by column."),
    "unit_assumed": _("No unit is given, so %(unit)s is assumed."),
    "bad_zip": _("The ZIP can't be opened. Make it again, with no password."),
    "zip_too_large": _("The ZIP unpacks to more than %(megabytes)s MB or %(files)s files."),
    "no_header": _("The table has no header, so its columns are guessed. Map the rest by hand."),
    "no_name_column": _("No column of this table holds names. Map one to read it."),
    "no_table": _("No table with rows was found."),
    "no_entries": _("There is nothing to import."),
    "not_a_table": _("That is a character or a file of rules, not a table."),
    "old_workbook": _("That workbook is an old .xls, or has a password. Save it as XLSX or CSV."),
    "open_quote": _("A quotation mark in row %(row)s is never closed. Close it or remove it."),
    "ragged_paste": _(
        "The paste has one cell a line, and some are missing. Put a dash in each empty cell."
    ),
    "table_has_errors": _("Nothing was imported. Fix the rows with errors, or leave them out."),
    "table_too_long": _("The table has more than %(limit)s rows. Split it in two."),
    "too_many_columns": _("Row %(row)s has more than %(limit)s columns."),
    "too_many_keys": _("The entries have %(count)s different keys, and may have %(limit)s."),
    "unknown_format": _("The file's format is “%(format)s”, which is not a table or a supplement."),
    "two_columns": _("%(taken)s was taken, and %(other)s went into the notes."),
    "workbook_too_large": _("The workbook unpacks to more than the limit of %(megabytes)s MB."),
}

_ONE_ROW = {
    "ambiguous_number": _(
        "“%(text)s” may have decimals or thousands, and the file doesn't show which. "
        "Choose the decimal mark."
    ),
    "bad_clause": _(
        "“%(text)s” can't be read. Write an effect's name, a bonus such as “ST +2”, "
        "“heals 1d6 HP” or “for 10 min”, with commas between them."
    ),
    "bad_duration": _("“%(text)s” is not a length of time. Write it like 30 s, 10 min or 2 h."),
    "bad_damage": _("“%(text)s” is not damage. Write it like 1d8, 2d6+1 or sw+2."),
    "bad_quality": _("“%(text)s” is not a quality. Use 1 to 5."),
    "cell_too_long": _("The cell is longer than %(limit)s characters. Shorten it."),
    "coins_converted": _("Prices in silver and copper were converted to gold, at 10 and 100 to 1."),
    "date_in_cell": _("The spreadsheet turned this into a date, %(text)s. Type it again."),
    "extra_cells": _(
        "The row has more cells than the header. Put quotes round a cell with commas."
    ),
    "kept_as_note": _("“%(text)s” can't be read here, and is kept in the notes."),
    "name_missing": _("The row has no name. Give it one, or leave it out."),
    "new_property": _("“%(name)s” is not a known property, and becomes the supplement's own."),
    "not_known": _("“%(text)s” is not known here."),
    "not_a_number": _("“%(text)s” is not a number. Correct it, or empty the cell."),
    "not_a_property": _("“%(text)s” is not a property. Write it like Burst 3."),
    "not_whole": _("“%(text)s” must be a whole number."),
    "number_assumed": _("%(name)s has no number, and was given 1."),
    "number_too_large": _("The number is above the limit of %(limit)s."),
    "only_a_name": _("The row has only a name. Leave it out if it is a heading."),
    "read_in_part": _("“%(text)s” was read as %(reading)s, and is kept whole in the notes."),
    "repeated_name": _("Row %(row)s has the same name. Both are imported."),
    "repeated_row": _("The same as row %(row)s, so it is left out."),
    "taken_as_attack": _("Taken as another attack of %(name)s."),
    "taken_as_footnote": _("“%(text)s” was taken for a footnote mark, and left off the name."),
    "attack_without_weapon": _("It is a further attack of a weapon that has no row here."),
    "basis_assumed": _("Its attribute or difficulty is missing, so it is taken as %(basis)s."),
    "cost_made_negative": _("It is a disadvantage, so its cost was made negative."),
    "formula_not_stored": _(
        "The workbook holds a formula here, but not its result. Open it in a spreadsheet, and "
        "save it."
    ),
    "joined_with": _("Joined with row %(row)s of an earlier table, which has the same name."),
    "kept_because": _("%(reason)s The cell is kept in the notes."),
    "material_without_quality": _("A material needs a quality, from 1 to 5."),
    "no_cost": _("It has no cost, and is taken as free."),
    "changed_since_export": _(
        "It was changed here after the export, and stays so. "
        "To take the file's cell instead, tick the row and press Include."
    ),
    "no_damage": _("It has no damage. If it is no weapon, tick the row and change its kind."),
    "no_dr": _("It has no DR, so it stops nothing until you give it one."),
    "nothing_to_translate": _("Nothing in this supplement has that name."),
    "places_assumed": _("It doesn't say what it covers, so that is taken as: %(places)s."),
    "kind_in_doubt": _(
        "It was put among “%(kind)s”, but there are signs that it belongs in “%(rival)s”. "
        "Which is it?"
    ),
    "edit_changes_nothing": _("This cell was edited, but that changes nothing in the entry."),
    "shield_bonus_assumed": _("It has no shield bonus, and was given %(bonus)s."),
    "tables_differ": _(
        "An earlier table says “%(text)s”, which is taken. This goes into the notes."
    ),
    "technique_without_base": _("A technique needs a default to build on, such as Karate-2."),
    "template_from_table": _("A template can't be made from a table. Save a sheet as one."),
    "translation_missing": _("It has a name in only one language."),
    "unknown_place": _("“%(text)s” is not a place of the body, such as torso, arms or head."),
    "taken_as_heading": _("Taken as a heading. Include it if it is an entry."),
    "taken_as_thrown": _("It is both melee and ranged, so it was given Thrown."),
    "too_many_dice": _("Damage may have up to %(dice)s dice of up to %(sides)s sides."),
    "unknown_material": _("The material “%(name)s” has no quality yet. Add it to the supplement."),
    "unknown_unit": _("“%(text)s” is not a unit for this column. Use one of: %(known)s."),
}

FILES = {**_ANY_FILE, **_NOT_APPLIED, **_WHOLE_TABLE, **_ONE_ROW}
