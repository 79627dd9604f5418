"""Workbooks for tests, in each format, written by libraries that puzzlelib does not read with."""

import io

import openpyxl
import xlwt
from odf import opendocument, table, text


def xlsx(sheets, edit=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    return saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for r, row in enumerate(rows):
            for c, cell in enumerate(row):
                sheet.write(r, c, cell)
    return saved(book)


def ods(sheets):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row:
                line.addElement(cell := table.TableCell(valuetype="string"))
                cell.addElement(text.P(text=value))
    return saved(book)


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()
